#pragma once

#include "imaging/Centreline.h"

namespace cathlens {

/// The way between two pixels that keeps best to the middle of a dark vessel, in a frame of about 512 pixels.
Centreline pathAlongVessel(const cv::Mat1b& picture, cv::Point from, cv::Point to);

}  // namespace cathlens
