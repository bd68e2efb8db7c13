#pragma once

#include <array>
#include <cstdint>

#include "statistics/Agreement.h"

class vtkContextScene;  // NOLINT(readability-identifier-naming): VTK's own name.

namespace cathlens {

using Rgb = std::array<std::uint8_t, 3>;

struct ChartStyle {
    Rgb text{};
    Rgb grid{};
    Rgb line{};
    Rgb point{};
    /// Device pixels to a logical one.
    double scale = 1;
};

/// Limits of agreement from fewer pairs would mislead, so they are not shown.
inline constexpr int fewestPairsForLimits = 5;

/// Each replaces what the scene holds. Differences against means, with the bias and the 95% limits.
void drawBlandAltman(vtkContextScene& scene, std::span<const ScorePair> pairs, const ChartStyle& style);

/// Other against reference, with the line of identity and the bands' boundaries.
void drawScatter(vtkContextScene& scene, std::span<const ScorePair> pairs, const ChartStyle& style);

}  // namespace cathlens
