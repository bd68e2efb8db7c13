#include "exchange/Retrieval.h"

#include <QCryptographicHash>
#include <QRegularExpression>

#include "decoding/FileListing.h"
#include "errors/InputError.h"
#include "files/Files.h"
#include "language/Translation.h"

namespace cathlens {
namespace {

namespace fs = std::filesystem;

std::ptrdiff_t filesIn(const fs::path& folder) {
    return std::ranges::count_if(fs::directory_iterator(folder),
                                 [](const fs::path& file) { return file.filename() != partialTransferMark; });
}

}  // namespace

fs::path folderOfStudy(const fs::path& retrieved, const std::string& studyUid) {
    return retrieved / QCryptographicHash::hash(studyUid, QCryptographicHash::Sha256).toHex().left(24).toStdString();
}

Holding holdingIn(const fs::path& studyFolder) {
    if (!fs::exists(studyFolder)) {
        return Holding::none;
    }
    return fs::exists(studyFolder / partialTransferMark) ? Holding::partial : Holding::whole;
}

fs::path retrieveStudy(const Courier& courier, const PacsNode& node, const std::string& studyUid,
                       const fs::path& retrieved, const Progress& progress) {
    // An empty one, or a wildcard, would ask for every study.
    if (!QRegularExpression(R"(\A[\w.-]{1,64}\z)").match(QString::fromStdString(studyUid)).hasMatch()) {
        throw InputError(translated("That is not a Study Instance UID."));
    }
    fs::path folder = folderOfStudy(retrieved, studyUid);
    const bool wasWhole = holdingIn(folder) == Holding::whole;
    writeFile(folder / partialTransferMark, "The transfer of this study has not finished. Retrieve it again.\n");
    fs::permissions(folder, fs::perms::owner_all);
    const auto filesBefore = filesIn(folder);
    try {
        courier.run(RetrieveErrand{node, studyUid, folder}, progress);
    } catch (const std::exception&) {
        if (filesIn(folder) == 0) {
            fs::remove_all(folder);
        } else if (wasWhole && filesIn(folder) == filesBefore) {
            fs::remove(folder / partialTransferMark);
        }
        throw;
    }
    fs::remove(folder / partialTransferMark);
    return folder;
}

}  // namespace cathlens
