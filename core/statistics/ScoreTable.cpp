#include "statistics/ScoreTable.h"

namespace cathlens {

size_t ScoreTable::addRater(std::string name, bool isDraft) {
    if (isDraft) {
        drafts_.insert(raters_.size());
    }
    raters_.push_back(std::move(name));
    return raters_.size() - 1;
}

size_t ScoreTable::addStudy(std::string label) {
    rows_.push_back({.study = std::move(label)});
    return rows_.size() - 1;
}

std::optional<double> ScoreTable::score(size_t study, size_t rater) const {
    const auto& scores = rows_.at(study).scores;
    return rater < scores.size() ? scores[rater] : std::nullopt;
}

void ScoreTable::setScore(size_t study, size_t rater, double score) {
    auto& scores = rows_.at(study).scores;
    scores.resize(raters_.size());
    scores.at(rater) = score;
}

std::vector<ScorePair> ScoreTable::pairs(size_t reference, size_t other) const {
    std::vector<ScorePair> both;
    for (size_t study = 0; study < rows_.size(); ++study) {
        const auto first = score(study, reference);
        const auto second = score(study, other);
        if (first && second) {
            both.push_back({rows_[study].study, *first, *second});
        }
    }
    return both;
}

}  // namespace cathlens
