#pragma once

#include <opencv2/core/mat.hpp>

#include "imaging/Study.h"

namespace cathlens {

/// How a reader has chosen to see a run. None of it reaches the analysis.
struct Look {
    GreyWindow window;
    bool inverted = false;
    bool edgesEnhanced = false;
    /// What a reader's own shutter leaves open, in pixels.
    std::optional<cv::Rect> opening;
};

/// With a `mask`, which is another frame of the run, only what differs from it shows. Shutters stay black.
cv::Mat1b pictureOf(const cv::Mat& frame, const Run& run, const Look& look, const cv::Mat& mask = {});

}  // namespace cathlens
