#pragma once

#include <opencv2/core/mat.hpp>

#include "simulation/CArm.h"
#include "simulation/Heart.h"

namespace cathlens {

/// What lies behind the arteries, in a held breath: spine, ribs, diaphragm, lungs and the heart's own shadow, within
/// the collimator. Returns the brightness, from 0 to 1, after a cath lab's exposure control and equalisation.
cv::Mat1f chestBrightness(const Heart& heart, const CArm& arm, int size, Chance& chance);

}  // namespace cathlens
