#include "analysis/Journal.h"

#include "analysis/KeptFindings.h"
#include "files/Files.h"
#include "packs/Checksum.h"

namespace cathlens {

namespace fs = std::filesystem;

Journal::Journal(const fs::path& journals, const std::string& command) : folder_(journals / sha256(command)) {
    std::error_code unreadable;
    for (const auto& journal : fs::directory_iterator(journals, unreadable)) {
        if (journal.last_write_time(unreadable) < fs::file_time_type::clock::now() - std::chrono::weeks(1)) {
            fs::remove_all(journal, unreadable);
        }
    }
}

std::optional<Findings> Journal::find(const Study& study, const std::string& inputs) const try {
    return decodeFindings(readFile(fileOf(study, inputs), 1024));
} catch (const InputError&) {
    return std::nullopt;
}

void Journal::add(const Study& study, const std::string& inputs, const Findings& findings) const try {
    // What is said of an unreadable run names its file.
    if (areWorthKeeping(findings, study) && std::ranges::none_of(findings.runs, &RunFindings::unreadable)) {
        fs::create_directories(folder_);
        fs::permissions(folder_, fs::perms::owner_all);
        writeFile(fileOf(study, inputs), encodeFindings(findings));
    }
} catch (const std::runtime_error&) {  // NOLINT(bugprone-empty-catch): the analysis matters more than resuming it.
}

void Journal::erase() const {
    std::error_code unwritable;
    fs::remove_all(folder_, unwritable);
}

fs::path Journal::fileOf(const Study& study, std::string inputs) const {
    for (const Run& run : study.runs) {
        inputs += run.file.string() + run.fileStamp;
        for (const FrameFile& frame : run.frameFiles) {
            inputs += frame.stamp;
        }
    }
    return folder_ / sha256(inputs);
}

}  // namespace cathlens
