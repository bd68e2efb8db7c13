#pragma once

#include <set>

#include "analysis/FrameAnatomy.h"
#include "analysis/Place.h"
#include "imaging/Study.h"

namespace cathlens {

struct FrameLesion {
    /// The narrowest pixel.
    cv::Point2f position;
    Place place;
    double percent = 0;
    /// All that are narrowed by at least 50%.
    std::set<Segment> segments;
};

/// Narrowings of at least 50% in vessels of at least 1.5 mm. The network says where to look; the lumen is measured.
std::vector<FrameLesion> findLesions(const FrameAnatomy& anatomy, std::optional<Scale> scale);

}  // namespace cathlens
