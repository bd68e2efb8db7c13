#pragma once

#include <cstddef>
#include <optional>
#include <vector>

namespace cathlens {

/// Counts of predicted against true classes. As in scikit-learn, means are over the classes that occur on either side,
/// and a ratio with nothing to divide by is 0. The ratios need at least one count.
class Confusion {
public:
    explicit Confusion(size_t classes) : counts_(classes, std::vector<int>(classes)) {}

    void add(size_t truth, size_t predicted, int count = 1) { counts_.at(truth).at(predicted) += count; }

    /// A row for each true class.
    [[nodiscard]] const std::vector<std::vector<int>>& counts() const { return counts_; }
    [[nodiscard]] int total() const;
    [[nodiscard]] int correct() const;

    [[nodiscard]] double accuracy() const;
    [[nodiscard]] double macroPrecision() const;
    [[nodiscard]] double macroRecall() const;
    [[nodiscard]] double macroF1() const;
    /// By how often each class is the true one.
    [[nodiscard]] double weightedF1() const;
    /// Cohen's, with linear weights, for classes that have an order. Absent when all are of one class.
    [[nodiscard]] std::optional<double> weightedKappa() const;

private:
    std::vector<std::vector<int>> counts_;
};

}  // namespace cathlens
