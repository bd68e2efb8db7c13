#pragma once

#include "analysis/Findings.h"
#include "imaging/FrameSource.h"
#include "jobs/Progress.h"
#include "networks/AnatomyModel.h"

namespace cathlens {

struct RunToMeasure {
    size_t index = 0;
    Side side{};
    std::vector<int> frames;
};

struct MeasuredRun {
    std::vector<DraftLesion> lesions;
    std::map<int, std::vector<NamedStretch>> segments;
    /// Why a frame could not be read. The rest is then empty.
    std::optional<std::string> failure;
};

/// Takes the frames of all the runs together, so that they keep many cores busy.
std::vector<MeasuredRun> measureRuns(const AnatomyModel& model, const Study& study, std::span<const RunToMeasure> runs,
                                     FrameSource& frames, const Progress& progress);

}  // namespace cathlens
