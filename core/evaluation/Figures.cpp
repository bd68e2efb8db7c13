#include "evaluation/Figures.h"

#include "statistics/Spread.h"

namespace cathlens {

std::pair<Json, Json> summaryOf(const std::vector<Json>& folds) {
    Json means = folds.front();
    Json deviations = folds.front();
    const Json leaves = folds.front().flatten();
    for (const auto& [key, first] : leaves.items()) {
        const Json::json_pointer leaf(key);
        std::vector<double> values;
        for (const Json& fold : folds) {
            if (fold[leaf].is_number()) {
                values.push_back(fold[leaf]);
            }
        }
        if (first.is_number()) {
            const bool known = values.size() == folds.size();
            means[leaf] = known ? Json(spreadOf(values).mean) : Json();
            deviations[leaf] = known ? orNull(spreadOf(values).deviation) : Json();
        }
    }
    return {means, deviations};
}

Json classificationOf(const std::vector<ScoredCase>& cases, const std::vector<bool>& answers) {
    double found = 0;
    double wrong = 0;
    for (size_t index = 0; index < cases.size(); ++index) {
        found += cases[index].positive && answers[index] ? 1 : 0;
        wrong += cases[index].positive != answers[index] ? 1 : 0;
    }
    return {{"auc", orNull(areaUnderRoc(cases))},
            {"f1", found + wrong > 0 ? Json(2 * found / (2 * found + wrong)) : Json()},
            {"accuracy", cases.empty() ? Json() : Json(1 - wrong / static_cast<double>(cases.size()))}};
}

}  // namespace cathlens
