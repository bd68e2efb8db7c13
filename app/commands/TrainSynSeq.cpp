#include <ranges>

#include "Locations.h"
#include "commands/Cohorts.h"
#include "errors/InputError.h"
#include "evaluation/Evaluation.h"
#include "packs/SeenStudies.h"
#include "training/SynSeqTraining.h"

namespace cathlens {
namespace {

Regressor regressorOf(const RegressorArchitecture& architecture, const std::map<std::string, Weights>& parts,
                      Device device) {
    const auto side = [&](Side artery) {
        return RegressorModel(architecture, [&](int fold) { return parts.at(partOf(artery, fold)); }, device);
    };
    return {side(Side::left), side(Side::right)};
}

}  // namespace

void runCommand(const TrainSynSeqOptions& options) {
    std::filesystem::create_directories(options.out);  // Before days of training, in case it cannot be made.
    const auto out = std::filesystem::canonical(options.out);
    const TrainingPlace place{options.work.value_or(out / "training"), decoderProgram(),
                              options.device.value_or(bestDevice())};
    if (std::filesystem::exists(out / "manifest.json") && !std::filesystem::exists(place.workFolder / "fold-1")) {
        throw InputError(out, "holds a pack that this training did not make; choose another folder");
    }
    SynSeqRecipe recipe = options.recipe;
    recipe.precision = options.precision.value_or(place.device == Device::cuda ? Precision::bf16 : Precision::fp32);
    if (recipe.precision == Precision::bf16 && place.device != Device::cuda) {
        throw InputError("bf16 needs CUDA: on a CPU, LibTorch gets the gradients of short clips wrong in it.");
    }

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
        .licence = options.licence,
        .accuracy = std::format("{}. {}", methodOf(recipe), accuracySentence(tested, cohort.isSimulated())),
        .trainingMean = sumOfScores / static_cast<double>(seenCount)};
    seen.saveIn(out);
    writePack(out, card, parts);
    if (options.json) {
        printJson({{"pack", out.string()},
                   {"accuracy", card.accuracy},
                   {"training_studies", seenCount},
                   {"test_studies", tested.predictions.studies.size()},
                   {"learning_curves", place.workFolder.string()}});
    } else {
        printLine(std::format("Wrote the pack {}. {}", out.string(), card.accuracy));
        printLine(R"("cathlens evaluate" gives its tables, and "cathlens models add" installs it.)");
    }
}

}  // namespace cathlens
