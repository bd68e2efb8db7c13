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
    /// Over the three bands, with linear weights.
    std::optional<double> weightedKappa;
    /// ICC(2,1): absolute agreement of single scores, with the raters taken as drawn at random.
    std::optional<double> intraclass;
};

/// The mean squares of a two-way analysis of variance, for at least two pairs.
struct MeanSquares {
    double ofStudies = 0;
    double ofRaters = 0;
    double residual = 0;
};

MeanSquares meanSquaresOf(std::span<const ScorePair> pairs);

Agreement agreementOf(std::span<const ScorePair> pairs);

}  // namespace cathlens
