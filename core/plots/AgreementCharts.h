#pragma once

#include "plots/Chart.h"
#include "statistics/Agreement.h"

namespace cathlens {

/// Limits of agreement from fewer pairs would mislead, so they are not shown.
inline constexpr int fewestPairsForLimits = 5;

/// Differences against means, with the bias and the 95% limits.
Chart blandAltmanChart(std::span<const ScorePair> pairs);

/// Other against reference, with the line of identity and the bands' boundaries.
Chart scatterChart(std::span<const ScorePair> pairs);

/// The same over zones: green where the bands agree, amber where they are neighbours, and red for low against high.
Chart zonedScatterChart(std::span<const ScorePair> pairs);

struct Violin {
    std::string name;
    std::vector<ScorePair> pairs;
};

/// The distribution of each one's differences, with its quartiles and median.
Chart violinChart(std::span<const Violin> violins);

}  // namespace cathlens
