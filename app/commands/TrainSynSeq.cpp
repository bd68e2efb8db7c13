#include <ranges>

#include "commands/Cohorts.h"
#include "commands/Training.h"
#include "evaluation/Evaluation.h"
#include "packs/SeenStudies.h"
#include "training/SynSeqTraining.h"

namespace cathlens {
namespace {

Regressor regressorOf(const RegressorArchitecture& architecture, const std::map<std::string, Weights>& parts,
                      Device device) {
    const auto side = [&](Side artery) {
        return RegressorModel(architecture, [&](int fold) { return parts.at(partOf(nameOf(artery), fold)); }, device);
    };
    return {side(Side::left), side(Side::right)};
}

}  // namespace

void runCommand(const TrainSynSeqOptions& options) {
    const TrainingSetup setup = setUpTraining(options.training, "fold-1/left-backbone");
    const auto& [out, place, precision] = setup;
    SynSeqRecipe recipe = options.recipe;
    recipe.precision = precision;

    const Cohort cohort = openCohort(options.cohort, recipe.architecture, place.workFolder, place.device);
    const auto lacksASide = [](const CohortStudy& study) { return !study.left.score || !study.right.score; };
    if (const auto count = std::ranges::count_if(cohort.studies, lacksASide)) {
        printNotice(
            std::format("Studies without a score for one side or both, which is then not trained on: {}.", count));
    }
    const Split split = splitCohort(cohort, options.split);
    const auto parts = trainSynSeq(cohort, split, recipe, place, terminalProgress());
    const Method tested{out.filename(), predictStudies(regressorOf(recipe.architecture, parts, place.device), cohort,
                                                       split.test, place.decoderProgram, terminalProgress())};

    SeenStudies seen;
    double sumOfScores = 0;
    for (const size_t index : split.folds | std::views::join) {
        seen.add(cohort.studies[index].study.identity.uid);
        sumOfScores += cohort.studies[index].total;
    }
    const size_t seenCount = cohort.studies.size() - split.test.size();
    const Manifest card{
        .name = tested.name,
        .architecture = recipe.architecture,
        .trainedOn = cohort.isSimulated() ? TrainedOn::simulation : TrainedOn::patients,
        .trainingData = std::format("{} {} studies in five folds; {}", seenCount,
                                    cohort.isSimulated() ? "simulated" : "real", describe(recipe)),
        .licence = options.training.licence,
        .accuracy = std::format("{}. {}", methodOf(recipe), accuracySentence(tested, cohort.isSimulated())),
        .trainingMean = sumOfScores / static_cast<double>(seenCount)};
    seen.saveIn(out);
    writePack(out, card, parts);
    printTrained(setup, card, seenCount, tested.predictions.studies.size(), options.json);
}

}  // namespace cathlens
