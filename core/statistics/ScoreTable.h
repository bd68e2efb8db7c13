#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

namespace cathlens {

struct ScorePair {
    std::string study;
    double reference = 0;
    double other = 0;

    [[nodiscard]] double mean() const { return (reference + other) / 2; }
    [[nodiscard]] double difference() const { return other - reference; }
};

/// SYNTAX totals by study and rater. A rater is a reader or a model.
class ScoreTable {
public:
    [[nodiscard]] const std::vector<std::string>& raters() const { return raters_; }

    /// A draft has no band.
    [[nodiscard]] bool isDraft(size_t rater) const { return drafts_.contains(rater); }

    /// Each returns the position of what it added.
    size_t addRater(std::string name, bool isDraft = false);
    size_t addStudy(std::string label);

    [[nodiscard]] std::optional<double> score(size_t study, size_t rater) const;
    void setScore(size_t study, size_t rater, double score);

    /// The studies that both scored.
    [[nodiscard]] std::vector<ScorePair> pairs(size_t reference, size_t other) const;

private:
    struct Row {
        std::string study;
        std::vector<std::optional<double>> scores;
    };

    std::vector<std::string> raters_;
    std::set<size_t> drafts_;
    std::vector<Row> rows_;
};

}  // namespace cathlens
