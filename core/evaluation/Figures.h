#pragma once

#include <nlohmann/json.hpp>

#include "statistics/Roc.h"

// What every evaluation's report is made of.
namespace cathlens {

using Json = nlohmann::ordered_json;

/// `convert(*value)`, or null.
template <typename Value, typename Convert = std::identity>
Json orNull(const std::optional<Value>& value, Convert convert = {}) {
    return value ? Json(std::invoke(convert, *value)) : Json();
}

/// The mean and the deviation over the folds, each in the shape of one fold's figures. Null where any fold's is.
std::pair<Json, Json> summaryOf(const std::vector<Json>& folds);

/// `auc` from the scores, and `f1` of the positive class and `accuracy` from the answers, one for each case.
Json classificationOf(const std::vector<ScoredCase>& cases, const std::vector<bool>& answers);

}  // namespace cathlens
