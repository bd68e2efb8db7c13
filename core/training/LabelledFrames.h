#pragma once

#include "jobs/Progress.h"
#include "networks/AnatomyModel.h"
#include "training/Arcade.h"

namespace cathlens {

/// What the anatomy pack learns from. Each half of ARCADE labels only its own task, and leaves the other layer empty.
struct LabelledFrame {
    cv::Mat1b picture;
    /// ARCADE's categories.
    cv::Mat1b segments;
    cv::Mat1b stenosis;
    /// Absent without `segments`, and in a frame without contrast.
    std::optional<Side> side;
};

std::vector<LabelledFrame> labelledFrames(const std::vector<ArcadeFrame>& split);

/// The fullest frame of each run of so many patients, and now and then an empty one. Unlike ARCADE, they show healthy
/// arteries, every projection, and the whole tree outlined. The patients are of a seed that `simulate` refuses.
std::vector<LabelledFrame> simulatedFrames(int patients, const Progress& progress);

/// Pseudo-labels: has `teacher` outline and name the arteries in frames that have only their stenoses outlined.
void nameArteries(std::span<LabelledFrame> frames, const AnatomyModel& teacher, const Progress& progress);

}  // namespace cathlens
