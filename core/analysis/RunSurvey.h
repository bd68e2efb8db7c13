#pragma once

#include "analysis/Models.h"
#include "imaging/FrameSource.h"
#include "jobs/Progress.h"
#include "networks/AnatomyModel.h"

namespace cathlens {

/// Fewer cannot show that a narrowing persists.
inline constexpr int fewestFramesToMeasure = 3;

/// What one pass over a run tells.
struct RunSurvey {
    /// Absent when no artery fills.
    std::optional<Side> side;
    /// The mean probability of that side over the filled frames.
    std::optional<double> confidence;
    /// Why the run fails the quality filter.
    std::optional<std::string> fault;
    int keyFrame = 0;
    /// For each frame, its artery as a share of the fullest one's, or a selector's probability.
    std::vector<double> quality;
    /// Well-filled frames in order, the key frame among them.
    std::vector<int> framesToMeasure;
    /// What spoke for `side`, for each frame.
    std::vector<cv::Mat1f> sideHeat;

    /// Absent too when the model is little surer than a tossed coin, so that a person must name it.
    [[nodiscard]] std::optional<Side> credibleSide() const { return confidence >= 2.0 / 3 ? side : std::nullopt; }
    /// Also measures it, in place of the nearest frame.
    void chooseKeyFrame(int frame);
};

/// The models that may look at a study's runs.
struct Surveyors {
    const AnatomyModel& anatomy;
    /// Null where the anatomy network does that step.
    const FilterModel* filter = nullptr;
    const SelectorModel* selector = nullptr;
    RunSources sources;
};

RunSurvey surveyRun(const Surveyors& surveyors, FrameSource& frames, const Run& run, const Progress& progress);

/// Replaces the side and the verdict, unless no artery fills: a filter knows only left and right, and would call a
/// balloon one of them.
void applyFilter(RunSurvey& survey, const FilterModel& filter, FrameSource& frames, const Run& run,
                 const Progress& progress);

/// Each of those frames by itself.
std::vector<Verdict> classifyFrames(const Classifier& classifier, FrameSource& frames, const Run& run,
                                    const std::vector<int>& which, Classifier::Evidence evidence,
                                    const Progress& progress);
/// Of one frame alone.
Verdict classifyFrame(const Classifier& classifier, FrameSource& frames, const Run& run, int frame);

/// The judgement alone, in which frames are counted by glance.
RunSurvey surveyOf(std::span<const FrameGlance> glances, double filterShare);

}  // namespace cathlens
