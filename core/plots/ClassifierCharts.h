#pragma once

#include "plots/Chart.h"
#include "statistics/Roc.h"

namespace cathlens {

/// A classifier's cases, in one or more folds.
struct ScoredFolds {
    std::string name;
    std::vector<std::vector<ScoredCase>> folds;
};

/// Each one's mean curve over its folds, with its mean area in the legend.
Chart rocChart(std::span<const ScoredFolds> classifiers);

/// How often CABG was chosen against how likely it was said to be, over all the folds together.
Chart calibrationChart(std::span<const ScoredFolds> classifiers);

}  // namespace cathlens
