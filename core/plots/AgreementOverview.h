#pragma once

#include "plots/AgreementCharts.h"

namespace cathlens {

/// All that is shown of two raters, and of the others beside them.
struct AgreementOverview {
    ComparedPair compared;
    std::vector<ScorePair> pairs;
    /// Readings that began from the model's draft, and are therefore not among the pairs.
    size_t leftOut = 0;

    Chart blandAltman;
    Chart scatter;
    /// Of the others against the reference.
    Chart violins;

    /// The positions of the raters in the matrix: the two, and those with most scores.
    std::vector<size_t> raters;
    std::vector<std::string> names;
    /// A row for each as the reference.
    std::vector<std::vector<Agreement>> matrix;
};

AgreementOverview overviewOf(const ScoreTable& table, size_t reference, size_t other, ScoreTable::Selection selection);

}  // namespace cathlens
