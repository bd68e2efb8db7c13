#include "evaluation/Predictions.h"

#include "analysis/Regression.h"
#include "cohorts/CohortFrames.h"
#include "cohorts/RunTable.h"
#include "imaging/Pictures.h"
#include "language/Translation.h"

namespace cathlens {
namespace {

/// Only the simulator writes masks.
void addHeat(HeatOnLesions& tally, const Cohort& cohort, const CohortStudy& study, const Run& run,
             const RunTable& labels, const HeatSeries& heat) {
    const RunLabel* label = labels.find(run.file);
    const auto maskFile = [&](const char* layer) {
        return cohort.folder / "truth" / study.study.identity.uid / (run.file.stem() += layer);
    };
    if (label != nullptr && label->keyFrame && std::filesystem::exists(maskFile(".stenosis.png"))) {
        tally.add(heat, *label->keyFrame, readPicture(maskFile(".stenosis.png")),
                  readPicture(maskFile(".segments.png")));
    }
}

}  // namespace

Predictions predictStudies(const Regressor& regressor, const Cohort& cohort, std::span<const size_t> studies,
                           const std::filesystem::path& decoderProgram, const Progress& progress) {
    CohortFrames frames(decoderProgram);
    const RunTable labels(cohort.folder / "runs.csv", cohort.folder);
    Predictions predictions;
    int done = 0;
    for (const size_t index : studies) {
        progress.report({translated("Predicting"), done++, static_cast<int>(studies.size())});
        const CohortStudy& study = cohort.studies[index];
        const auto predict = [&](Side side) {
            const std::vector<Run>& runs = study.of(side).runs;
            auto [prediction, heat] = regressSide(regressor.of(side), runs, frames, progress);
            for (size_t view = 0; view < runs.size(); ++view) {
                addHeat(predictions.heat, cohort, study, runs[view], labels, heat[view]);
            }
            prediction.heat.clear();
            return prediction;
        };
        if (study.showsBothSides()) {
            predictions.studies.push_back({&study, predict(Side::left), predict(Side::right)});
        }
    }
    return predictions;
}

}  // namespace cathlens
