#pragma once

#include <functional>

#include "cohorts/Cohort.h"
#include "cohorts/CohortRequest.h"
#include "imaging/FrameSource.h"
#include "jobs/Progress.h"

// What every kind of cohort goes through before the first step of training.
namespace cathlens {

/// Throws InputError when it is not a folder.
std::filesystem::path canonicalFolder(const CohortRequest& request);

/// Throws InputError that names the file.
void readFrames(FrameSource& source, const Run& run, const std::vector<int>& frames);

/// Calls `read(index, source)` for each index below `count`, on all cores. Returns the InputError of each, if any.
std::vector<std::optional<std::string>> faultsOfReading(size_t count, const CohortRequest& request,
                                                        const Progress& progress,
                                                        const std::function<void(size_t, FrameSource&)>& read);

/// Throws InputError that lists them, unless there are none or the request skips them.
void refuseFaults(const std::filesystem::path& table, const std::vector<std::string>& faults,
                  const CohortRequest& request);

/// Makes a fault of each study for which `read(entry, source)` throws, and refuses a cohort that cannot be used.
template <typename Entry>
void checkCohort(CohortOf<Entry>& cohort, const CohortRequest& request, const Progress& progress, const auto& read) {
    const auto faults =
        faultsOfReading(cohort.studies.size(), request, progress,
                        [&](size_t index, FrameSource& source) { read(cohort.studies[index], source); });
    std::vector<Entry> unchecked = std::exchange(cohort.studies, {});
    for (size_t index = 0; index < faults.size(); ++index) {
        if (const auto& fault = faults[index]) {
            cohort.faults.push_back(std::format("{}: {}", unchecked[index].row, *fault));
        } else {
            cohort.studies.push_back(std::move(unchecked[index]));
        }
    }
    refuseFaults(cohort.table, cohort.faults, request);
    if (!std::ranges::all_of(cohort.studies,
                             [&](const Entry& each) { return each.study.simulated == cohort.isSimulated(); })) {
        throw InputError(cohort.table, "lists both simulated and real studies; keep them in separate cohorts");
    }
}

}  // namespace cathlens
