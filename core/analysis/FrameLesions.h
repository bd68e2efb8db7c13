#pragma once

#include <set>

#include "analysis/FrameTree.h"
#include "analysis/Place.h"
#include "clinical/Worksheet.h"
#include "imaging/Study.h"

namespace cathlens {

/// From this, SYNTAX counts a narrowing as a lesion.
inline constexpr double significantPercent = 50;

struct FrameLesion {
    /// The narrowest pixel.
    cv::Point2f position;
    Place place;
    double percent = 0;
    /// All that it narrows.
    std::set<Segment> segments;
    /// Of the part that is narrowed by half, which is what SYNTAX asks about. Absent without a scale at the heart.
    std::optional<double> lengthMm;
    /// Present where a named branch leaves the vessel at the lesion.
    std::optional<Medina> bifurcation;
    VesselContour contour;
};

/// The networks say where to look, and the lumen is measured there. Vessels under 1.5 mm are passed over.
std::vector<FrameLesion> findLesions(const FrameTree& tree, std::optional<Scale> scale);

}  // namespace cathlens
