#pragma once

#include "analysis/RunSurvey.h"

namespace cathlens {

/// Replaces the key frame and the quality curve. It passes over the frames that `survey` shows to be under half full.
void applySelector(RunSurvey& survey, const SelectorModel& selector, FrameSource& frames, const Run& run,
                   const Progress& progress);

}  // namespace cathlens
