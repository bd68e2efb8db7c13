#pragma once

#include <opencv2/core/mat.hpp>

#include "statistics/Chance.h"

namespace cathlens {

/// One random change of framing and tone, the same for every frame of a clip.
struct Augmentation {
    /// Shares of the frame's width and height: the crop's size, and its centre.
    cv::Size2d crop{1, 1};
    cv::Point2d centre{0.5, 0.5};
    double degrees = 0;
    bool mirrored = false;
    double brightness = 1;
    double contrast = 1;

    /// The paper's.
    static Augmentation forAngiograms(Chance& chance);
    /// As photographs get, for the ablation and MVL. The paper does not list its choices, so these are the usual ones.
    static Augmentation forPhotographs(Chance& chance);

    /// Keeps the frames' size.
    void applyTo(std::vector<cv::Mat1b>& frames) const;
};

}  // namespace cathlens
