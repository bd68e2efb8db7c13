#pragma once

#include "imaging/Study.h"
#include "networks/Architectures.h"

// Which frames of a run the treatment paper's networks are shown.
namespace cathlens {

/// The paper's 10 frames at 15 frames/s, at the run's own rate. Frames this near the key frame are representative.
int representativeReach(const Run& run);

struct FrameLabel {
    int frame = 0;
    bool representative = false;
};

/// The frames within reach of the key frame, and as many at each end. Empty when the two kinds would overlap.
std::vector<FrameLabel> frameLabelsOf(const Run& run, int keyFrame);

/// A frame for each channel, with `centre` in the middle. A run's first and last frames stand in for those beyond it.
std::vector<int> stackAround(int centre, const Run& run, const TreatmentArchitecture& architecture);

/// The stack around the key frame or, for a pack that does without key frames, eight spread over the run.
std::vector<std::vector<int>> stacksOf(const Run& run, int keyFrame, const TreatmentArchitecture& architecture);

}  // namespace cathlens
