#include "Locations.h"
#include "cohorts/CohortFrames.h"
#include "commands/Cohorts.h"
#include "commands/Evaluate.h"
#include "evaluation/Baselines.h"
#include "evaluation/TreatmentEvaluation.h"
#include "files/Files.h"
#include "plots/ChartFile.h"
#include "plots/ClassifierCharts.h"

namespace cathlens {
namespace {

TreatmentModel loadFold(const Pack& pack, size_t fold, Device device) {
    return foldAlone(architectureOf<TreatmentArchitecture>(pack),
                     readWeights(pack, partOf("network", static_cast<int>(fold))), device);
}

void writeCharts(std::span<const TreatmentMethod> methods, const std::string& qualifier,
                 const std::filesystem::path& folder) {
    std::vector<ScoredFolds> scored;
    for (const TreatmentMethod& method : methods) {
        std::ranges::transform(method.folds, std::back_inserter(scored.emplace_back(method.name).folds), casesOf);
    }
    std::vector<ScoredFolds> byFold;
    for (const std::vector<ScoredCase>& fold : scored.front().folds) {
        byFold.emplace_back(std::format("Fold {}", byFold.size() + 1), std::vector(1, fold));
    }
    writeSvgChart(folder / "roc.svg", rocChart(scored), "Mean ROC curves" + qualifier);
    writeSvgChart(folder / "roc-folds.svg", rocChart(byFold), methods.front().name + qualifier);
    writeSvgChart(folder / "calibration.svg", calibrationChart(scored), "Calibration" + qualifier);
}

}  // namespace

Json evaluateTreatment(const EvaluateOptions& options, std::span<const Pack> packs, Device device) {
    const TreatmentCohort cohort =
        openCohort(options.cohort, architectureOf<TreatmentArchitecture>(packs.front()), options.out, device);
    const std::vector<FoldStudies> folds = foldStudiesOf(cohort, packs);
    requireFitFor(cohort.studies.front().study, packs);
    if (options.baselines && std::ranges::any_of(folds, [](const FoldStudies& fold) { return fold.seen.empty(); })) {
        throw InputError(cohort.table,
                         "lists none of the first pack's training studies, which the baselines learn from");
    }

    CohortFrames frames(decoderProgram());
    std::vector<TreatmentMethod> methods;
    for (const Pack& pack : packs) {
        auto& calls = methods.emplace_back(pack.manifest.name).folds;
        for (const FoldStudies& fold : folds) {
            calls.push_back(callStudies(loadFold(pack, calls.size(), device), fold.test, frames, terminalProgress()));
        }
    }
    if (options.baselines) {
        for (const Baseline baseline : baselines) {
            methods.emplace_back(std::string(nameOf(baseline)));
        }
        for (size_t fold = 0; fold < folds.size(); ++fold) {
            const auto calls =
                callByBaselines(loadFold(packs.front(), fold, device), folds[fold], frames, terminalProgress());
            for (size_t index = 0; index < calls.size(); ++index) {
                methods[packs.size() + index].folds.push_back(calls[index]);
            }
        }
    }
    if (options.out) {
        writeFile(*options.out / "predictions.csv", predictionsCsv(methods));
        writeCharts(methods, cohort.isSimulated() ? ", on simulated studies" : "", *options.out);
    }
    return evaluationOf(methods);
}

}  // namespace cathlens
