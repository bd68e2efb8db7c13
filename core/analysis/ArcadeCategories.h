#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "clinical/Segment.h"

namespace cathlens {

/// ARCADE's category n is entry n - 1. The anatomy network's classes follow this order, and 0 is background.
inline constexpr auto arcadeSegments = [] {
    using enum Segment;
    return std::array{s1,  s2,   s3,  s4,  s5,   s6,  s7,  s8,   s9,   s9a,  s10,  s10a, s11,
                      s12, s12a, s13, s14, s14a, s15, s16, s16a, s16b, s16c, s12b, s14b};
}();

inline constexpr int arcadeStenosis = 26;

inline Segment segmentOfCategory(std::uint8_t category) {
    return arcadeSegments.at(category - 1U);
}

inline std::uint8_t categoryOf(Segment segment) {
    return static_cast<std::uint8_t>(1 + std::ranges::find(arcadeSegments, segment) - arcadeSegments.begin());
}

}  // namespace cathlens
