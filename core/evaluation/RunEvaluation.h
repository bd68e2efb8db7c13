#pragma once

#include "analysis/RunSurvey.h"
#include "cohorts/RunCohort.h"
#include "evaluation/Figures.h"

// Filters and selectors against labelled runs, with the keys that docs/reference/treatment.md lists. Only totals come
// out, so weights trained on simulation may be tried on real runs.
namespace cathlens {

using TestRuns = std::span<const CohortRun* const>;

/// Each run has a side.
Json evaluateFilterByFrame(const Classifier& filter, TestRuns runs, FrameSource& frames, const Progress& progress);
/// Also whole runs, as `analyze` judges them. Without a filter, the anatomy network does the step.
Json evaluateFilter(const Surveyors& surveyors, TestRuns runs, FrameSource& frames, const Progress& progress);

/// Each run has a key frame.
Json evaluateSelector(const SelectorModel& selector, TestRuns runs, FrameSource& frames, const Progress& progress);
Json evaluateSelector(const AnatomyModel& anatomy, TestRuns runs, FrameSource& frames, const Progress& progress);

}  // namespace cathlens
