#pragma once

#include <optional>
#include <span>

#include "imaging/Centreline.h"

namespace cathlens {

struct CrossSection {
    /// In pixels, between the points where the shadow is half as deep as at its darkest.
    float width = 0;
    /// The shadow summed across the vessel, which is in proportion to the lumen's area.
    float density = 0;
};

/// One cross-section for each point of the centreline, measured in the picture. `lumen` only says how far to look.
std::vector<CrossSection> measureLumen(const cv::Mat1b& picture, const cv::Mat1b& lumen, const Centreline& centreline);

struct Narrowing {
    size_t point = 0;
    /// In pixels: what the diameter would be there without the lesion.
    double referenceDiameter = 0;
    double percent = 0;
};

/// Against the vessel on either side of the point. Absent when too little of it is there to compare with.
std::optional<Narrowing> narrowingAt(std::span<const CrossSection> profile, size_t point);

}  // namespace cathlens
