#pragma once

#include "analysis/FrameAnatomy.h"
#include "imaging/Straightening.h"

namespace cathlens {

/// One branch of the tree in one frame. The lists have an entry for each point of the line.
struct FrameVessel {
    Centreline line;
    /// In the order of the tree, wherever that overrules only a short stretch.
    std::vector<Segment> segments;
    /// The networks' belief in a stenosis, from 0 to 1. Empty until `suspectStenoses`.
    std::vector<float> suspicion;
};

std::vector<FrameVessel> traceVessels(const cv::Mat1b& categories);

void suspectStenoses(FrameVessel& vessel, const FrameAnatomy& anatomy, const AnatomyModel& model);

/// `layout` has VesselStrip's columns.
VesselStrip stripOf(const cv::Mat1b& picture, const Centreline& line, const StripLayout& layout);

/// That of the nearest point of any vessel.
cv::Mat1f suspicionByPixel(const std::vector<FrameVessel>& vessels, cv::Size size);

}  // namespace cathlens
