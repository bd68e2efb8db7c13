#pragma once

#include <optional>

#include "imaging/Centreline.h"
#include "imaging/VesselContour.h"

namespace cathlens {

/// Measures the vessels of one frame. It works on a copy of about 512 square pixels, so that a pixel means much the
/// same on every machine, and gives contours in the frame's own.
class VesselGauge {
public:
    explicit VesselGauge(const cv::Mat1b& frame, double pixelWidth = 1);

    [[nodiscard]] const cv::Mat1b& picture() const { return picture_; }
    /// From a point of `picture` to the frame's pixels, counted from its top left corner.
    [[nodiscard]] cv::Point2f inFrame(cv::Point2f point) const;
    [[nodiscard]] cv::Point2f inPicture(cv::Point2f point) const;
    /// For a mask of `picture`.
    [[nodiscard]] cv::Mat1b atFrameSize(const cv::Mat1b& mask) const;
    [[nodiscard]] double pixelWidth() const { return pixelWidth_; }
    /// Of the frame, in one pixel of `picture`.
    [[nodiscard]] double pixelHeights() const { return framePixels_.y; }

    /// Between two points of the frame. Absent when they are too close, or no vessel joins them.
    [[nodiscard]] std::optional<VesselContour> between(cv::Point2f from, cv::Point2f to) const;
    /// Of the narrowing between two indices of a line in `picture`, with enough to either side for its references.
    [[nodiscard]] std::optional<VesselContour> around(const Centreline& line, size_t first, size_t last) const;

private:
    [[nodiscard]] std::optional<VesselContour> along(Centreline line,
                                                     std::optional<std::array<cv::Point2f, 2>> lesion) const;

    cv::Mat1b picture_;
    double pixelWidth_;
    cv::Point2f framePixels_;
};

}  // namespace cathlens
