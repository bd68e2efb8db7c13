#include "cohorts/CohortChecks.h"

#include <deque>
#include <ranges>
#include <set>

#include "cohorts/CohortFrames.h"
#include "jobs/Parallel.h"
#include "language/Translation.h"

namespace cathlens {

std::filesystem::path canonicalFolder(const CohortRequest& request) {
    if (!std::filesystem::is_directory(request.folder)) {
        throw InputError(request.folder, "is not a folder");
    }
    return std::filesystem::canonical(request.folder);
}

void readFrames(FrameSource& source, const Run& run, const std::vector<int>& frames) {
    try {
        for (const int frame : std::set(frames.begin(), frames.end())) {
            source.frame(run, frame);
        }
    } catch (const InputError& error) {
        throw InputError(run.file.filename(), error.what());
    }
}

std::vector<std::optional<std::string>> faultsOfReading(size_t count, const CohortRequest& request,
                                                        const Progress& progress,
                                                        const std::function<void(size_t, FrameSource&)>& read) {
    std::deque<CohortFrames> readers;
    while (std::ssize(readers) < coreCount()) {
        readers.emplace_back(request.decoderProgram);
    }
    std::vector<std::optional<std::string>> faults(count);
    inParallel(count, coreCount(), [&](size_t index, size_t thread) {
        if (thread == 0) {
            progress.report({translated("Checking frames"), static_cast<int>(index), static_cast<int>(count)});
        }
        try {
            read(index, readers[thread]);
        } catch (const InputError& error) {
            faults[index] = error.what();
        }
    });
    return faults;
}

void refuseFaults(const std::filesystem::path& table, const std::vector<std::string>& faults,
                  const CohortRequest& request) {
    constexpr size_t mostListed = 200;
    if (faults.empty() || request.skipFaults) {
        return;
    }
    std::string message = std::format("{} {} at fault. Correct them, or pass --skip-faults.", faults.size(),
                                      faults.size() == 1 ? "row is" : "rows are");
    for (const std::string& fault : faults | std::views::take(mostListed)) {
        message += "\n  " + fault;
    }
    throw InputError(table, faults.size() > mostListed ? message + "\n  ..." : message);
}

}  // namespace cathlens
