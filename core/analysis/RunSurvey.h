#pragma once

#include "clinical/Segment.h"
#include "imaging/FrameSource.h"
#include "jobs/Progress.h"
#include "networks/AnatomyModel.h"

namespace cathlens {

/// Fewer cannot show that a narrowing persists.
inline constexpr int fewestFramesToMeasure = 3;

/// What one pass over all the frames of a run tells.
struct RunSurvey {
    /// Absent when no artery fills.
    std::optional<Side> side;
    /// The mean probability of that side over the filled frames.
    std::optional<double> confidence;
    /// Why the run fails the quality filter.
    std::optional<std::string> fault;
    /// The frame with the most filled artery.
    int keyFrame = 0;
    /// Well-filled frames in order, the key frame among them.
    std::vector<int> framesToMeasure;
    /// What spoke for `side`, for each frame.
    std::vector<cv::Mat1f> sideHeat;
};

RunSurvey surveyRun(const AnatomyModel& model, FrameSource& frames, const Run& run, const Progress& progress);

/// The judgement alone, given the network's glance at every frame.
RunSurvey surveyOf(std::span<const FrameGlance> glances, double filterShare);

}  // namespace cathlens
