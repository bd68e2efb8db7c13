#pragma once

#include <opencv2/core/mat.hpp>
#include <vector>

namespace cathlens {

/// Points one pixel apart, running downstream.
using Centreline = std::vector<cv::Point2f>;

/// From points that are about a pixel apart.
Centreline smoothedAndEvenlySpaced(const std::vector<cv::Point2f>& pixels);

/// Splits a lumen mask into vessels. At a fork the vessel goes on into the larger branch, and the other starts anew.
/// `generation` tells the direction of flow: it rises, pixel by pixel, with the distance from the ostium.
std::vector<Centreline> traceCentrelines(const cv::Mat1b& lumen, const cv::Mat1b& generation);

}  // namespace cathlens
