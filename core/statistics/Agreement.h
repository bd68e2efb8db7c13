#pragma once

#include <span>

#include "statistics/ScoreTable.h"

namespace cathlens {

/// Differences are other minus reference. A figure that the pairs cannot give is absent.
struct Agreement {
    int count = 0;
    int sameBand = 0;
    std::optional<double> bias;
    std::optional<double> deviation;
    /// The 95% limits of agreement.
    std::optional<double> lower;
    std::optional<double> upper;
    std::optional<double> meanAbsoluteError;
    /// The share of the reference's variance that the other explains as it stands, without a fitted line.
    std::optional<double> rSquared;
    /// F1 over the three bands, weighted by how often the reference chose each.
    std::optional<double> weightedF1;
};

Agreement agreementOf(std::span<const ScorePair> pairs);

}  // namespace cathlens
