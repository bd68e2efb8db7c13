#pragma once

#include <opencv2/core/types.hpp>
#include <span>

#include "imaging/Study.h"
#include "imaging/VesselContour.h"

namespace cathlens {

/// What a reader has drawn on one frame.
struct Measurement {
    /// A catheter is a length across one whose size is known.
    enum class Kind : std::uint8_t { length, angle, catheter, vessel };

    Kind kind = Kind::length;
    int frame = 0;
    /// In pixels from the picture's top left corner. Two ends, or an angle's three with its vertex in the middle.
    std::vector<cv::Point2d> points;
    /// A catheter's.
    int french = 0;
    /// A vessel's, once both of its ends are placed.
    std::optional<VesselContour> contour;
    /// Unique among all. It stays when the measurement is changed.
    std::string id;
    /// Who made it, unless that is the reader at the screen. Only they can change it.
    std::optional<std::string> author;

    /// Its ends become the points.
    void setContour(const VesselContour& traced) {
        contour = traced;
        points = {traced.centre(0), traced.centre(traced.sections.size() - 1)};
    }

    bool operator==(const Measurement&) const = default;
};

/// From the last catheter among the run's measurements, or else from its file.
std::optional<Scale> scaleOf(const Run& run, std::span<const Measurement> measurements);

/// "12.3 mm (isocentre)", "48 pixels (no scale)" or "37°". A length always names the source of its scale. `all` are the
/// run's measurements.
std::string labelOf(const Measurement& measurement, const Run& run, std::span<const Measurement> all);

/// A vessel's figures, a line each, ending with the source of the scale.
std::vector<std::string> figureLines(const VesselFigures& figures, const Run& run, std::span<const Measurement> all);

}  // namespace cathlens
