#pragma once

#include "imaging/Centreline.h"

namespace cathlens {

/// Beyond its ends the line goes straight on. It has at least two points.
cv::Point2f pointAt(const Centreline& line, float index);
/// Of unit length.
cv::Point2f normalAt(const Centreline& line, float index);

/// Lengths are in pixels.
struct StripLayout {
    /// The index on the line of the first row.
    float start = 0;
    int rows = 0;
    int columns = 0;
    float betweenRows = 1;
    /// Negative to mirror the strip.
    float betweenColumns = 1;
};

/// The vessel pulled straight, with its centreline down the middle.
cv::Mat straightened(const cv::Mat& picture, const Centreline& line, const StripLayout& layout);

}  // namespace cathlens
