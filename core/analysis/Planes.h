#pragma once

#include <opencv2/core/mat.hpp>

#include "imaging/FrameSource.h"
#include "networks/Arrays.h"

// Between OpenCV's images and the networks' plain arrays.
namespace cathlens {

/// A frame as the networks see it. They were trained on 8-bit frames, so only deeper ones go through the run's window.
cv::Mat1b analysisPicture(const cv::Mat& frame, const Run& run);
cv::Mat1b analysisPicture(FrameSource& frames, const Run& run, int index);

GreyPlane planeOf(const cv::Mat1b& picture);

template <typename Value>
cv::Mat_<Value> imageOf(const Plane<Value>& plane) {
    return cv::Mat(plane.values, /*copyData=*/true).reshape(1, plane.rows);
}

/// Scales all the maps by one factor, so that the hottest pixel among them is 1. Empty maps stay empty.
void scaleToCommonPeak(const std::vector<cv::Mat1f>& maps);

}  // namespace cathlens
