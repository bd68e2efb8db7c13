#include "files/StudyZip.h"

#include <ranges>

#include "imaging/Limits.h"
#include "language/Translation.h"

namespace cathlens {

StudyZip::StudyZip(const std::filesystem::path& file) : zip_(ZipFile::onDisk(file)) {
    if (zip_.unpackedBytes() > greatestExpansion * static_cast<double>(std::filesystem::file_size(file))) {
        throw InputError(translated("a ZIP archive that expands more than the limit of {} times", greatestExpansion));
    }
    const std::vector<std::string> names = zip_.names();
    if (names.size() > mostFilesAtOnce) {
        throw InputError(translated("a ZIP archive of more than the limit of {} files", mostFilesAtOnce));
    }
    for (const std::string& stored : names) {
        std::string name = stored;
        std::ranges::replace(name, '\\', '/');  // As some Windows programs write it.
        const auto path = std::filesystem::path(name).lexically_normal();
        if (path == "/") {
            continue;  // File-sharing sites list the root.
        }
        if (path.empty() || path.is_absolute() || *path.begin() == ".." || name.find(':') == 1) {
            throw InputError(translated("a ZIP archive that names a path outside itself, {:.100}", stored));
        }
        if (path.has_filename() && path != "." && !storedNames_.emplace(path, stored).second) {
            throw InputError(translated("a ZIP archive with two files named {:.100}; unpack it first", stored));
        }
    }
    if (storedNames_.empty()) {
        throw InputError(translated("an empty ZIP archive"));
    }
}

std::vector<std::string> StudyZip::members() const {
    const auto names = std::views::keys(storedNames_);
    return {names.begin(), names.end()};
}

std::unique_ptr<TemporaryFile> StudyZip::unpack(const std::string& member) const {
    if (!storedNames_.contains(member)) {
        throw InputError(translated("no such file in the ZIP archive"));
    }
    auto file = std::make_unique<TemporaryFile>();
    zip_.stream(storedNames_.at(member), [&](std::string_view piece) { file->append(piece); });
    return file;
}

}  // namespace cathlens
