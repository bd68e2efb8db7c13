#pragma once

#include "clinical/Segment.h"

namespace cathlens {

/// Where something lies along the coronary tree, which unlike its pixel is the same in every frame and view.
struct Place {
    Segment segment{};
    /// 0 at the segment's start and 1 at its end.
    double fraction = 0;

    auto operator<=>(const Place&) const = default;
};

/// In segment lengths. Infinite unless both are in one segment or twin branches, or in a segment and the one it feeds.
double distanceBetween(Place a, Place b);

}  // namespace cathlens
