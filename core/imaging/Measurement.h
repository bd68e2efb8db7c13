#pragma once

#include <opencv2/core/types.hpp>
#include <span>

#include "imaging/Study.h"

namespace cathlens {

/// What a reader has drawn on one frame.
struct Measurement {
    /// A catheter is a length across one whose size is known.
    enum class Kind : std::uint8_t { length, angle, catheter };

    Kind kind = Kind::length;
    int frame = 0;
    /// In pixels from the picture's top left corner. Two ends, or an angle's three with its vertex in the middle.
    std::vector<cv::Point2d> points;
    /// A catheter's.
    int french = 0;
};

/// From the catheter among the run's measurements, or else from its file.
std::optional<Scale> scaleOf(const Run& run, std::span<const Measurement> measurements);

/// "12.3 mm (isocentre)", "48 pixels (no scale)" or "37°". A length always names the source of its scale. `all` are the
/// run's measurements.
std::string labelOf(const Measurement& measurement, const Run& run, std::span<const Measurement> all);

}  // namespace cathlens
