#pragma once

#include <opencv2/core.hpp>

#include "training/Arcade.h"

namespace cathlens {

/// One augmented frame and what is known about it. Each half of ARCADE labels only its own task.
struct AnatomySample {
    cv::Mat1b picture;
    /// Segment categories, or empty where the arteries were not outlined.
    cv::Mat1b segments;
    cv::Mat1b stenosis;
    /// Where `stenosis` can be trusted.
    cv::Mat1b stenosisKnown;
    /// 0.5 for a frame without contrast, whose side nobody could tell.
    std::optional<float> rightProbability;
};

/// A `size` × `size` sample that looks as if another machine had taken it.
AnatomySample drawSample(const ArcadeFrame& frame, int size, cv::RNG& random);

}  // namespace cathlens
