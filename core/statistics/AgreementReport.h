#pragma once

#include <array>

#include "statistics/Agreement.h"
#include "statistics/Confusion.h"

namespace cathlens {

/// Limits of agreement, and intervals, from fewer pairs would mislead.
inline constexpr int fewestPairsForLimits = 5;

/// Of 95% confidence.
struct Interval {
    double least = 0;
    double most = 0;
};

/// The line that least squares fits to the differences against the means.
struct ProportionalBias {
    double slope = 0;
    double intercept = 0;
    /// For a slope of 0, two-tailed.
    double p = 0;
};

/// What a paper reports of two raters. The intervals and the test are absent below `fewestPairsForLimits`.
struct AgreementReport {
    Agreement figures;

    /// By Student's t. A limit's variance is taken as 3 s² / n, as Bland and Altman give it.
    std::optional<Interval> bias;
    std::optional<Interval> lower;
    std::optional<Interval> upper;
    /// By McGraw and Wong's approximate F.
    std::optional<Interval> intraclass;
    /// Percentiles of a seeded bootstrap over the studies.
    std::optional<Interval> meanAbsoluteError;
    std::optional<Interval> rSquared;
    std::optional<Interval> weightedKappa;
    std::optional<Interval> weightedF1;

    std::optional<ProportionalBias> proportionalBias;
    /// By the band of the two scores' mean. Sorting by one rater's would by itself make a bias in each band.
    std::array<Agreement, 3> withinBands;
    Confusion bands{3};
};

AgreementReport reportOn(std::span<const ScorePair> pairs);

struct ComparedPair {
    std::string reference;
    std::string other;
    /// False if either is a draft. The report then has no kappa or F1.
    bool hasBands = true;
    AgreementReport report;
};

ComparedPair compare(const ScoreTable& table, size_t reference, size_t other, std::span<const ScorePair> pairs);

}  // namespace cathlens
