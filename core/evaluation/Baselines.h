#pragma once

#include <array>
#include <cstdint>
#include <opencv2/core/mat.hpp>
#include <string_view>

// The classical classifiers that the treatment paper compares itself with, all from XGBoost.
namespace cathlens {

enum class Baseline : std::uint8_t { logisticRegression, randomForest, boostedTrees };

inline constexpr std::array baselines{Baseline::logisticRegression, Baseline::randomForest, Baseline::boostedTrees};

constexpr std::string_view nameOf(Baseline baseline) {
    return std::array{"Logistic regression", "Random forest", "Boosted trees"}.at(static_cast<size_t>(baseline));
}

/// Learns labels of 0 and 1 from the rows of `training`, and returns the probability of 1 for each row of `test`.
std::vector<double> baselineProbabilities(Baseline baseline, const cv::Mat1f& training,
                                          const std::vector<float>& labels, const cv::Mat1f& test);

}  // namespace cathlens
