#include "commands/Commands.h"
#include "commands/Terminal.h"
#include "statistics/Agreement.h"
#include "tables/ScoreFile.h"

namespace cathlens {

void runCommand(const AgreeOptions& options) {
    const ScoreTable table = readScoreFile(options.table);
    const auto& raters = table.raters();
    Json pairs = Json::array();
    Rows rows{{"Reference", "Other", "n", "Bias", "SD", "95% limits", "MAE", "R²", "Same band", "Weighted F1"}};
    for (size_t reference = 0; reference < raters.size(); ++reference) {
        for (size_t other = reference + 1; other < raters.size(); ++other) {
            const Agreement agreement = agreementOf(table.pairs(reference, other));
            pairs.push_back({{"reference", raters[reference]},
                             {"other", raters[other]},
                             {"n", agreement.count},
                             {"bias", orNull(agreement.bias)},
                             {"sd", orNull(agreement.deviation)},
                             {"lower", orNull(agreement.lower)},
                             {"upper", orNull(agreement.upper)},
                             {"mae", orNull(agreement.meanAbsoluteError)},
                             {"r2", orNull(agreement.rSquared)},
                             {"same_band", agreement.sameBand},
                             {"weighted_f1", orNull(agreement.weightedF1)}});
            rows.push_back({raters[reference], raters[other], std::to_string(agreement.count),
                            orDash(agreement.bias, 3), orDash(agreement.deviation, 3),
                            orDash(agreement.lower, 3) + ", " + orDash(agreement.upper, 3),
                            orDash(agreement.meanAbsoluteError, 3), orDash(agreement.rSquared, 3),
                            std::to_string(agreement.sameBand), orDash(agreement.weightedF1, 3)});
        }
    }
    if (options.json) {
        printJson({{"pairs", pairs}});
    } else {
        printTable(rows);
        printLine("Differences are other minus reference.");
    }
}

}  // namespace cathlens
