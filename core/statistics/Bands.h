#pragma once

#include <span>

#include "statistics/Confusion.h"
#include "statistics/ScoreTable.h"

// Agreement on low, intermediate and high. Scores are rounded to half points first.
namespace cathlens {

/// 0 for low, 1 for intermediate, 2 for high.
size_t bandIndex(double score);

/// The reference is taken as true.
Confusion bandConfusion(std::span<const ScorePair> pairs);

struct BandErrors {
    int count = 0;
    /// Low for high, or high for low.
    int acrossTwoBands = 0;
    /// In points, from the other score to the nearest boundary of the reference's band. Absent with no error.
    std::optional<double> meanDistance;
};

BandErrors bandErrors(std::span<const ScorePair> pairs);

}  // namespace cathlens
