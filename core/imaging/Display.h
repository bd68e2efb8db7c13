#pragma once

#include <opencv2/core/mat.hpp>

#include "imaging/Study.h"

namespace cathlens {

cv::Mat1b windowed(const cv::Mat& frame, GreyWindow window);

/// Moves the window's centre and stretches its width, each by a share of the run's default window.
GreyWindow adjusted(GreyWindow window, const Run& run, double brighter, double wider);

/// Lays a heat map (0 to 1, of any size) over the whole picture. Returns RGB.
cv::Mat3b withHeat(const cv::Mat1b& picture, const cv::Mat1f& heat, double opacity);

/// The RGB colour and the opacity (0 to 1) that `withHeat` gives a value.
std::pair<cv::Vec3b, double> heatColour(double heat);

}  // namespace cathlens
