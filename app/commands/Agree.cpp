#include "clinical/Points.h"
#include "commands/Commands.h"
#include "commands/Terminal.h"
#include "statistics/AgreementReport.h"
#include "tables/ScoreFile.h"

namespace cathlens {

namespace {

Json toJson(const std::optional<Interval>& interval) {
    return interval ? Json{interval->least, interval->most} : Json();
}

Json toJson(const Agreement& figures) {
    return {{"n", figures.count},
            {"bias", orNull(figures.bias)},
            {"sd", orNull(figures.deviation)},
            {"lower", orNull(figures.lower)},
            {"upper", orNull(figures.upper)}};
}

Json toJson(const ComparedPair& compared) {
    const AgreementReport& report = compared.report;
    const Agreement& figures = report.figures;
    Json pair{{"reference", compared.reference}, {"other", compared.other}};
    pair.update(toJson(figures));
    pair.update({{"mae", orNull(figures.meanAbsoluteError)},
                 {"r2", orNull(figures.rSquared)},
                 {"same_band", figures.sameBand},
                 {"weighted_f1", orNull(figures.weightedF1)},
                 {"weighted_kappa", orNull(figures.weightedKappa)},
                 {"icc", orNull(figures.intraclass)},
                 {"slope", orNull(report.proportionalBias, &ProportionalBias::slope)},
                 {"slope_p", orNull(report.proportionalBias, &ProportionalBias::p)},
                 {"confusion", report.bands.counts()}});
    for (const auto& [key, interval] : {std::pair{"bias", report.bias},
                                        {"lower", report.lower},
                                        {"upper", report.upper},
                                        {"mae", report.meanAbsoluteError},
                                        {"r2", report.rSquared},
                                        {"weighted_f1", report.weightedF1},
                                        {"weighted_kappa", report.weightedKappa},
                                        {"icc", report.intraclass}}) {
        pair["intervals"][key] = toJson(interval);
    }
    for (const Band band : {Band::low, Band::intermediate, Band::high}) {
        pair["within_bands"][std::string(nameOf(band))] = toJson(report.withinBands.at(static_cast<size_t>(band)));
    }
    return pair;
}

}  // namespace

void runCommand(const AgreeOptions& options) {
    const ScoreTable table = readScoreFile(options.table);
    const auto& raters = table.raters();
    Json pairs = Json::array();
    Rows rows{{"Reference", "Other", "n", "Bias", "SD", "95% limits", "MAE", "R²", "ICC", "Same band", "Weighted kappa",
               "Weighted F1"}};
    for (size_t reference = 0; reference < raters.size(); ++reference) {
        for (size_t other = reference + 1; other < raters.size(); ++other) {
            const ComparedPair compared = compare(table, reference, other, table.pairs(reference, other));
            const Agreement& agreement = compared.report.figures;
            pairs.push_back(toJson(compared));
            rows.push_back({raters[reference], raters[other], std::to_string(agreement.count),
                            orDash(agreement.bias, 3), orDash(agreement.deviation, 3),
                            orDash(agreement.lower, 3) + ", " + orDash(agreement.upper, 3),
                            orDash(agreement.meanAbsoluteError, 3), orDash(agreement.rSquared, 3),
                            orDash(agreement.intraclass, 3), std::to_string(agreement.sameBand),
                            orDash(agreement.weightedKappa, 3), orDash(agreement.weightedF1, 3)});
        }
    }
    if (options.json) {
        printJson({{"pairs", pairs}});
    } else {
        printTable(rows);
        printLine("Differences are other minus reference. --json adds confidence intervals.");
    }
}

}  // namespace cathlens
