#pragma once

#include <nlohmann/json.hpp>

#include "evaluation/Predictions.h"
#include "statistics/ScoreTable.h"

namespace cathlens {

/// A pack, or the mean baseline.
struct Method {
    std::string name;
    Predictions predictions;

    /// Against the cohort's own scores or, by name, another reader's. Without a fold, the ensemble's totals.
    [[nodiscard]] std::vector<ScorePair> pairs(std::optional<size_t> fold = {}, const std::string& reader = {}) const;
};

/// Gives every study that `like` scored the same total.
Method meanBaseline(const Method& like, double trainingMean);

/// The paper's figures, with the keys that docs/reference/training.md lists. The methods have scored the same studies,
/// at least one, and the first is tested against the others.
nlohmann::ordered_json evaluationOf(std::span<const Method> methods);

/// The cohort's other readers against its own scores, on the studies that the method scored.
std::map<std::string, std::vector<ScorePair>> readerPairs(const Method& method);

/// A row for each study and a column for each reader and method, as `agree` reads it.
std::string predictionsCsv(std::span<const Method> methods);

/// For a pack's card.
std::string accuracySentence(const Method& method, bool simulated);

}  // namespace cathlens
