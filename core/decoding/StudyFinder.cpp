#include "decoding/StudyFinder.h"

#include <strings.h>

#include <algorithm>
#include <format>
#include <set>

#include "errors/InputError.h"

namespace cathlens {
namespace {

namespace fs = std::filesystem;

constexpr size_t mostFiles = 200'000;

bool isDiscIndex(const fs::path& path) {
    return strcasecmp(path.stem().c_str(), "DICOMDIR") == 0 && fs::is_regular_file(path);
}

std::vector<fs::path> listFiles(std::span<const fs::path> paths, std::vector<SkippedFile>& skipped,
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
                skipped.push_back({path, "not an ordinary file"});
            }
        } catch (const fs::filesystem_error& error) {
            skipped.push_back({path, error.code().message()});
        }
        if (pending.size() > mostFiles) {
            throw InputError(std::format("More than the limit of {} files; open a smaller folder.", mostFiles));
        }
    }
    return files;
}

/// By the clock when every run has one. Series and instance numbers can restart, so they come second.
void sortByAcquisition(std::vector<Run>& runs) {
    const bool timed = std::ranges::none_of(runs, [](const Run& run) { return run.time.empty(); });
    const bool dated = timed && std::ranges::none_of(runs, [](const Run& run) { return run.date.empty(); });
    std::ranges::sort(runs, {}, [&](const Run& run) {
        return std::tuple(dated ? run.date : "", timed ? run.time : "", run.seriesNumber, run.instanceNumber, run.id);
    });
}

void addRun(Study& study, Run run) {
    const auto twin = std::ranges::find(study.runs, run.id, &Run::id);
    if (twin != study.runs.end()) {
        throw InputError("a copy of " + twin->file.string());
    }
    study.runs.push_back(std::move(run));
}

}  // namespace

FoundStudies findStudies(std::span<const fs::path> paths, Decoder& decoder, const Progress& progress) {
    FoundStudies found;
    std::map<std::pair<StudyIdentity, fs::path>, size_t> positions;
    const auto files = listFiles(paths, found.skipped, progress);
    int done = 0;
    for (const fs::path& file : files) {
        progress.report({"Opening", done++, static_cast<int>(files.size())});
        try {
            Study described = decoder.describe(file);
            if (described.runs.empty()) {
                continue;
            }
            // Without a UID, only the folder says which runs belong together.
            const fs::path folder = described.identity.uid.empty() ? file.parent_path() : "";
            const auto [position, isNew] = positions.try_emplace({described.identity, folder}, found.studies.size());
            if (isNew) {
                found.studies.push_back(std::move(described));
            } else {
                Study& study = found.studies[position->second];
                addRun(study, std::move(described.runs.front()));
                study.simulated = study.simulated && described.simulated;
            }
        } catch (const InputError& error) {
            found.skipped.push_back({file, error.what()});
        }
    }
    for (Study& study : found.studies) {
        sortByAcquisition(study.runs);
        if (study.identity.uid.empty()) {
            study.identity.uid = study.runs.front().id;
        }
    }
    return found;
}

}  // namespace cathlens
