#include "plots/ClassifierCharts.h"

#include <ranges>

#include "language/Translation.h"
#include "statistics/Spread.h"

namespace cathlens {
namespace {

Chart unitSquare(const char* across, const char* up) {
    Chart chart{{across, 0, 1}, {up, 0, 1}};
    chart.lines.push_back({{0, 0}, {1, 1}, Chart::Ink::faint, Chart::Pattern::dashed});
    return chart;
}

}  // namespace

Chart rocChart(std::span<const ScoredFolds> classifiers) {
    Chart chart = unitSquare(translated("1 − specificity"), translated("Sensitivity for CABG"));
    for (const auto& [name, folds] : classifiers) {
        std::vector<std::vector<RocPoint>> curves;
        std::vector<double> areas;
        for (const std::vector<ScoredCase>& fold : folds) {
            if (const auto area = areaUnderRoc(fold)) {
                curves.push_back(rocCurve(fold));
                areas.push_back(*area);
            }
        }
        if (!areas.empty()) {
            auto& drawn = chart.curves.emplace_back(translated("{}, AUC {:.2f}", name, spreadOf(areas).mean));
            for (const auto [x, y] : meanRocCurve(curves)) {
                drawn.points.push_back({x, y});
            }
        }
    }
    return chart;
}

Chart calibrationChart(std::span<const ScoredFolds> classifiers) {
    Chart chart = unitSquare(translated("Predicted probability of CABG"), translated("Share that had CABG"));
    for (const auto& [name, folds] : classifiers) {
        const auto joined = folds | std::views::join;
        Chart::Curve& drawn = chart.curves.emplace_back(name);
        for (const CalibrationBin& bin : calibrationOf(std::vector(joined.begin(), joined.end()))) {
            drawn.points.push_back({bin.meanProbability, bin.positiveShare});
        }
    }
    return chart;
}

}  // namespace cathlens
