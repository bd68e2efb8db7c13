#include "decoding/FileListing.h"

#include <strings.h>

#include <set>
#include <variant>

#include "files/Files.h"
#include "imaging/Limits.h"
#include "jobs/Parallel.h"
#include "language/Translation.h"

namespace cathlens {
namespace {

namespace fs = std::filesystem;

/// More would only make a disc's head jump about.
constexpr int mostThreads = 4;

void requireFewEnough(size_t files) {
    if (files > mostFilesAtOnce) {
        throw InputError(translated("More than the limit of {} files; open a smaller folder.", mostFilesAtOnce));
    }
}

bool isDiscIndex(const fs::path& path) {
    return strcasecmp(path.stem().c_str(), "DICOMDIR") == 0 && fs::is_regular_file(path);
}

std::vector<fs::path> walk(std::span<const fs::path> paths, std::vector<SkippedFile>& skipped,
                           const Progress& progress) {
    std::vector<fs::path> pending;
    for (const fs::path& path : paths) {
        const fs::path absolute = fs::absolute(path).lexically_normal();
        pending.push_back(isDiscIndex(absolute) ? absolute.parent_path() : absolute);
    }
    std::vector<fs::path> files;
    std::set<fs::path> seen;  // Also stops a link that leads back up the tree.
    for (size_t next = 0; next < pending.size(); ++next) {
        progress.throwIfCancelled();
        const fs::path path = pending[next];
        if (archiveHolding(path)) {
            files.push_back(path);
            continue;
        }
        try {
            if (!seen.insert(fs::canonical(path)).second) {
                continue;
            }
            if (fs::is_directory(path)) {
                const std::set<fs::path> children{fs::directory_iterator(path), fs::directory_iterator()};
                pending.insert(pending.end(), children.begin(), children.end());
            } else if (fs::is_regular_file(path)) {
                files.push_back(path);
            } else {
                skipped.push_back({path, translated("not an ordinary file")});
            }
        } catch (const fs::filesystem_error& error) {
            skipped.push_back({path, error.code().message()});
        }
        requireFewEnough(pending.size());
    }
    return files;
}

/// Returns the files that are inside the ZIP archives among `files`.
std::vector<fs::path> describeAll(const std::vector<fs::path>& files, Decoder& decoder, FileListing& listing,
                                  const Progress& progress) {
    std::vector<std::variant<Description, std::string>> outcomes(files.size());
    inParallel(files.size(), std::min(coreCount(), mostThreads), [&](size_t index, size_t thread) {
        if (thread == 0) {
            progress.report({translated("Opening"), static_cast<int>(index), static_cast<int>(files.size())});
        }
        try {
            outcomes[index] = decoder.describe(files[index]);
        } catch (const InputError& error) {
            outcomes[index] = error.what();
        }
    });
    std::vector<fs::path> members;
    for (size_t index = 0; index < files.size(); ++index) {
        auto* description = std::get_if<Description>(&outcomes[index]);
        if (!description) {
            listing.skipped.push_back({files[index], std::get<std::string>(outcomes[index])});
        } else if (description->study.runs.empty()) {
            std::ranges::transform(description->members, std::back_inserter(members),
                                   [&](const std::string& name) { return files[index] / name; });
            requireFewEnough(files.size() + members.size());
        } else {
            listing.images.push_back(std::move(*description));
        }
    }
    return members;
}

}  // namespace

FileListing listFiles(std::span<const fs::path> paths, Decoder& decoder, const Progress& progress) {
    FileListing listing;
    const auto members = describeAll(walk(paths, listing.skipped, progress), decoder, listing, progress);
    describeAll(members, decoder, listing, progress);
    return listing;
}

}  // namespace cathlens
