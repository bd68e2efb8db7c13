#include "statistics/ScoreTable.h"

namespace cathlens {

size_t ScoreTable::addRater(std::string name, std::optional<Model> model) {
    if (model) {
        models_[raters_.size()] = *std::move(model);
    }
    raters_.push_back(std::move(name));
    return raters_.size() - 1;
}

size_t ScoreTable::addStudy(std::string label, std::optional<std::int64_t> id) {
    rows_.push_back({.study = std::move(label), .id = id});
    return rows_.size() - 1;
}

std::optional<double> ScoreTable::score(size_t study, size_t rater) const {
    const auto& scores = rows_.at(study).scores;
    return rater < scores.size() ? scores[rater] : std::nullopt;
}

void ScoreTable::setScore(size_t study, size_t rater, std::optional<double> score, const std::string& draftPack) {
    Row& row = rows_.at(study);
    row.scores.resize(raters_.size());
    row.scores.at(rater) = score;
    if (!draftPack.empty()) {
        row.draftPacks[rater] = draftPack;
    }
}

std::vector<ScorePair> ScoreTable::pairs(size_t reference, size_t other, Selection selection) const {
    std::vector<ScorePair> both;
    for (size_t study = 0; study < rows_.size(); ++study) {
        const Row& row = rows_[study];
        const auto first = score(study, reference);
        const auto second = score(study, other);
        const bool isDrafted = beganFrom(row, reference, other) || beganFrom(row, other, reference);
        if (first && second && (*first > 0 || !selection.aboveZero) && (!isDrafted || selection.withDrafted)) {
            both.push_back({row.study, *first, *second, row.id});
        }
    }
    return both;
}

bool ScoreTable::beganFrom(const Row& row, size_t reader, size_t model) const {
    return row.draftPacks.contains(reader) && models_.contains(model) &&
           row.draftPacks.at(reader) == models_.at(model).pack;
}

}  // namespace cathlens
