#pragma once

#include <array>

#include "imaging/Centreline.h"

namespace cathlens {

struct CrossSection {
    std::array<cv::Point2f, 2> edges;
    /// The attenuation summed across the vessel, which is in proportion to the lumen's area.
    float density = 0;

    [[nodiscard]] cv::Point2f centre() const { return (edges[0] + edges[1]) / 2; }
    [[nodiscard]] float width() const { return static_cast<float>(cv::norm(edges[1] - edges[0])); }
};

/// One cross-section for each point of a line that runs inside a vessel, in a frame of about 512 pixels.
std::vector<CrossSection> measureLumen(const cv::Mat1b& picture, const Centreline& line);

}  // namespace cathlens
