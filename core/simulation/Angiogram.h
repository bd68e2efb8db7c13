#pragma once

#include <opencv2/core/mat.hpp>

#include "simulation/Acquisition.h"

namespace cathlens {

/// These change how a run is sampled, never the patient or the view.
struct Sampling {
    int size = 512;
    double framesPerSecond = 15;
};

struct Angiogram {
    std::vector<cv::Mat1b> frames;
    /// The fullest frame, in diastole.
    int keyFrame = 0;
    /// At the key frame: ARCADE's categories, and 255 over the lesions as wide as the healthy vessel would be.
    cv::Mat1b segments;
    cv::Mat1b lesions;
};

Angiogram film(const SimulatedPatient& patient, const Acquisition& run, Sampling sampling);

/// Where a point of the tree is in a frame.
Projection::Spot spotOf(const LumenPoint& point, const Heart& heart, const Acquisition& run, Sampling sampling,
                        int frame);

}  // namespace cathlens
