#pragma once

#include "analysis/Measuring.h"
#include "analysis/Models.h"
#include "analysis/Regression.h"
#include "analysis/RunSurvey.h"
#include "clinical/Review.h"

namespace cathlens {

/// Study in, findings out. It remembers what it has seen of each run, so that a correction costs only what it touches.
/// For one thread at a time.
class Analyser {
public:
    using Listener = std::function<void(const Findings&)>;

    /// `models` and `frames` must outlive it.
    Analyser(const Models& models, FrameSource& frames, Study study);

    /// Tells `onPartial` what is known so far after each step. Throws Cancelled.
    Findings analyse(const Review& review, const Progress& progress = {}, const Listener& onPartial = {});

private:
    /// A run, as one side and around one key frame.
    using View = std::tuple<size_t, Side, int>;

    RunFindings examine(size_t index, const Surveyors& surveyors, const Review& review, const Progress& progress);
    [[nodiscard]] RunSurvey correctedSurvey(size_t index, const Review& review) const;
    /// Gives the used runs their segments.
    void measure(std::vector<RunFindings>& runs, const AnatomyModel& model, const Review& review,
                 const Progress& progress);
    [[nodiscard]] std::vector<DraftLesion> lesionsOf(const std::vector<RunFindings>& runs) const;
    std::shared_ptr<const Ballot> ballotOf(const std::vector<RunFindings>& runs, const Progress& progress);

    const Models& models_;
    FrameSource& frames_;
    Study study_;
    std::map<size_t, RunSurvey> surveys_;
    std::map<View, MeasuredRun> measured_;
    /// By run and key frame.
    std::map<std::pair<size_t, int>, std::shared_ptr<const Classifier::Look>> looks_;
    ClipLooks clipLooks_;
};

}  // namespace cathlens
