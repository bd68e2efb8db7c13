#pragma once

#include "analysis/FrameVessels.h"
#include "imaging/VesselGauge.h"

namespace cathlens {

/// A segment as one frame shows it, running downstream, in pixels from the frame's top left corner.
struct NamedStretch {
    Segment segment{};
    std::vector<cv::Point2f> points;
};

/// What the networks make of one frame. All but the gauge's contours are in the pixels of its picture.
struct FrameTree {
    FrameTree(const AnatomyModel& model, const cv::Mat1b& frame, Side side, double pixelWidth = 1);

    /// Without those too short to be sure of.
    [[nodiscard]] std::vector<NamedStretch> namedStretches() const;
    // Both have the frame's own size.
    /// ARCADE's categories.
    [[nodiscard]] cv::Mat1b segmentPixels() const;
    /// 255 where a stenosis is suspected, measured or not.
    [[nodiscard]] cv::Mat1b suspectPixels() const;

    VesselGauge gauge;
    FrameAnatomy anatomy;
    std::vector<FrameVessel> vessels;
};

}  // namespace cathlens
