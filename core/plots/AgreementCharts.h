#pragma once

#include "plots/Chart.h"
#include "statistics/AgreementReport.h"

namespace cathlens {

// In a chart of pairs, each has its point, in their order.

/// Differences against means, with the bias and the 95% limits, and their confidence intervals shaded.
Chart blandAltmanChart(std::span<const ScorePair> pairs, const AgreementReport& report);

/// Other against reference, with the line of identity and the bands' boundaries.
Chart scatterChart(std::span<const ScorePair> pairs);

/// The same over zones: green where the bands agree, amber where they are neighbours, and red for low against high.
Chart zonedScatterChart(std::span<const ScorePair> pairs, const std::string& otherTitle);

struct Violin {
    std::string name;
    std::vector<ScorePair> pairs;
};

/// The distribution of each one's differences, with its quartiles and median.
Chart violinChart(std::span<const Violin> violins);

}  // namespace cathlens
