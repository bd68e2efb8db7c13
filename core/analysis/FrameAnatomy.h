#pragma once

#include <opencv2/core/mat.hpp>

#include "clinical/Segment.h"
#include "networks/AnatomyModel.h"

namespace cathlens {

/// The network's outlines, at the size of `picture`.
struct FrameAnatomy {
    cv::Mat1b picture;
    /// The likeliest ARCADE category of every pixel, were it in an artery.
    cv::Mat1b names;
    /// The same, and 0 outside the arteries.
    cv::Mat1b segments;
    cv::Mat1f stenosisProbability;
};

/// Names only segments of the given side.
FrameAnatomy outlineFrame(const AnatomyModel& model, const cv::Mat1b& picture, Side side);

Side likelierSide(double rightProbability);

/// For a picture that belongs to no run.
Side sideShownIn(const AnatomyModel& model, const cv::Mat1b& picture);

}  // namespace cathlens
