#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace cathlens {

struct ScorePair {
    std::string study;
    double reference = 0;
    double other = 0;
    /// In the archive.
    std::optional<std::int64_t> id;

    [[nodiscard]] double mean() const { return (reference + other) / 2; }
    [[nodiscard]] double difference() const { return other - reference; }
};

/// SYNTAX scores by study and rater. A rater is a reader or a model.
class ScoreTable {
public:
    struct Model {
        std::string pack;
        /// A draft has no band.
        bool isDraft = false;
    };

    /// Which of the studies that two raters share are compared.
    struct Selection {
        /// Leaves out those that the reference scored 0, where agreeing is easy.
        bool aboveZero = false;
        /// Keeps the readings that began from a model's draft in comparisons with that model.
        bool withDrafted = false;
    };

    [[nodiscard]] const std::vector<std::string>& raters() const { return raters_; }
    [[nodiscard]] bool isDraft(size_t rater) const { return models_.contains(rater) && models_.at(rater).isDraft; }
    [[nodiscard]] size_t studyCount() const { return rows_.size(); }
    [[nodiscard]] const std::string& study(size_t study) const { return rows_.at(study).study; }

    /// Each returns the position of what it added.
    size_t addRater(std::string name, std::optional<Model> model = {});
    size_t addStudy(std::string label, std::optional<std::int64_t> id = {});

    [[nodiscard]] std::optional<double> score(size_t study, size_t rater) const;
    /// `draftPack` is the pack whose draft the reader began from, if any.
    void setScore(size_t study, size_t rater, std::optional<double> score, const std::string& draftPack = {});

    /// Of the studies that both scored.
    [[nodiscard]] std::vector<ScorePair> pairs(size_t reference, size_t other, Selection selection) const;
    [[nodiscard]] std::vector<ScorePair> pairs(size_t reference, size_t other) const {
        return pairs(reference, other, {});
    }

private:
    struct Row {
        std::string study;
        std::optional<std::int64_t> id;
        std::vector<std::optional<double>> scores;
        /// By rater.
        std::map<size_t, std::string> draftPacks;
    };

    [[nodiscard]] bool beganFrom(const Row& row, size_t reader, size_t model) const;

    std::vector<std::string> raters_;
    std::map<size_t, Model> models_;
    std::vector<Row> rows_;
};

}  // namespace cathlens
