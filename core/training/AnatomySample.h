#pragma once

#include <opencv2/core.hpp>
#include <set>

#include "training/LabelledFrames.h"

namespace cathlens {

/// One augmented frame and what is known about it.
struct AnatomySample {
    cv::Mat1b picture;
    /// Segment categories, or empty where the arteries were not outlined.
    cv::Mat1b segments;
    /// Those that may be in the picture with no outline.
    std::set<Segment> passedOver;
    cv::Mat1b stenosis;
    /// Where `stenosis` can be trusted.
    cv::Mat1b stenosisKnown;
    /// 0.5 for a frame without contrast, whose side nobody could tell.
    std::optional<float> rightProbability;
};

/// To anything from a denoised, soft picture to an edge-enhanced, grainy or compressed one.
void reprocess(cv::Mat1b& picture, cv::RNG& random);

/// A `size` × `size` sample that looks as if another machine had taken it.
AnatomySample drawSample(const LabelledFrame& frame, int size, cv::RNG& random);

}  // namespace cathlens
