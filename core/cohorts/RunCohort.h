#pragma once

#include "cohorts/CohortRequest.h"
#include "jobs/Progress.h"

namespace cathlens {

enum class Part : std::uint8_t { training, validation, test };

struct CohortRun {
    Run run;
    /// What a pack lists as seen.
    std::string studyUid;
    std::string patient;
    /// Both are absent for a run that the table does not list.
    std::optional<Side> side;
    std::optional<int> keyFrame;
    Part part = Part::training;
};

/// Runs with known sides or key frames, for a filter or a selector.
struct RunCohort {
    /// Such as "ARCADE frames" or "real runs".
    std::string kind;
    bool simulated = false;
    std::vector<CohortRun> runs;
    std::vector<std::string> faults;
    std::vector<std::string> notes;
};

/// ARCADE, whose validation split is the test part, or DICOM studies with a table of runs, split 8:1:1 by patient.
/// Reads every frame. Throws InputError.
RunCohort readRunCohort(const CohortRequest& request, const Progress& progress);

/// Those that a filter is taught and tested on: near the key frame where that is known, and otherwise all.
std::vector<int> framesShowingTheSide(const CohortRun& entry);

}  // namespace cathlens
