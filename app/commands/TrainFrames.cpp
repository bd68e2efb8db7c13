#include "analysis/FrameStacks.h"
#include "cohorts/CohortFrames.h"
#include "commands/Cohorts.h"
#include "commands/Training.h"
#include "evaluation/RunEvaluation.h"
#include "packs/SeenStudies.h"
#include "training/FrameTraining.h"

namespace cathlens {
namespace {

template <typename Label>
std::vector<const CohortRun*> testRunsWith(std::optional<Label> CohortRun::* label, const RunCohort& cohort) {
    std::vector<const CohortRun*> runs;
    for (const CohortRun& entry : cohort.runs) {
        if (entry.part == Part::test && entry.*label) {
            runs.push_back(&entry);
        }
    }
    return runs;
}

std::string accuracySentence(const Json& figures, const RunCohort& cohort, size_t runs) {
    if (figures["auc"].is_null()) {
        return "Its accuracy is not known: it had too few test runs.";
    }
    return std::format("On {} {} that it had not seen: accuracy {:.3f} and AUC {:.3f}, frame by frame.", runs,
                       cohort.kind, figures["accuracy"].get<double>(), figures["auc"].get<double>());
}

void finish(const auto& options, const TrainingSetup& setup, const RunCohort& cohort, const Weights& weights,
            const std::string& method, const std::string& accuracy) {
    SeenStudies seen;
    std::set<std::string> seenUids;
    std::set<std::string> testUids;
    for (const CohortRun& entry : cohort.runs) {
        (entry.part == Part::test ? testUids : seenUids).insert(entry.studyUid);
    }
    std::ranges::for_each(seenUids, std::bind_front(&SeenStudies::add, &seen));
    const auto seenRuns =
        std::ranges::count_if(cohort.runs, [](const CohortRun& entry) { return entry.part != Part::test; });
    const Manifest card{.name = setup.out.filename(),
                        .architecture = options.architecture,
                        .trainedOn = cohort.simulated ? TrainedOn::simulation : TrainedOn::patients,
                        .trainingData = std::format("{} {}; {}", seenRuns, cohort.kind, method),
                        .licence = options.training.licence,
                        .accuracy = accuracy};
    seen.saveIn(setup.out);
    writePack(setup.out, card, {{"network", weights}});
    printTrained(setup, card, seenUids.size(), testUids.size(), options.json);
}

}  // namespace

void runCommand(const TrainFilterOptions& options) {
    const ClassifierArchitecture& network = options.architecture.network;
    const TrainingSetup setup = setUpTraining(options.training, "filter");
    const ClassifierRecipe recipe = recipeFor(options.recipe, network, setup);
    const RunCohort cohort = openRunCohort(options.cohort);
    const Weights weights = trainFilter(cohort, options.architecture, recipe, setup.place, terminalProgress());

    const auto runs = testRunsWith(&CohortRun::side, cohort);
    CohortFrames frames(setup.place.decoderProgram);
    const Json figures =
        evaluateFilterByFrame(Classifier(network, weights, setup.place.device), runs, frames, terminalProgress());
    finish(options, setup, cohort, weights, describe(network, recipe), accuracySentence(figures, cohort, runs.size()));
}

void runCommand(const TrainSelectorOptions& options) {
    const ClassifierArchitecture& network = options.architecture.network;
    const TrainingSetup setup = setUpTraining(options.training, "supervised");
    const ClassifierRecipe recipe = recipeFor(options.recipe, network, setup);
    const RunCohort cohort = openRunCohort(options.cohort);
    const auto overlapping = std::ranges::count_if(cohort.runs, [](const CohortRun& entry) {
        return entry.keyFrame && frameLabelsOf(entry.run, *entry.keyFrame).empty();
    });
    if (overlapping > 0) {
        printNotice(std::format("Runs left out, their key frame being within 1.3 s of an end: {}.", overlapping));
    }
    const Weights weights =
        trainSelector(cohort, options.architecture, options.plan, recipe, setup.place, terminalProgress());

    const auto runs = testRunsWith(&CohortRun::keyFrame, cohort);
    CohortFrames frames(setup.place.decoderProgram);
    const SelectorModel selector{options.architecture, Classifier(network, weights, setup.place.device)};
    const std::string method =
        std::format("{}, key frames of {:g}% of the labelled patients, {}", nameOf(options.plan.method),
                    100 * options.plan.labelledShare, describe(network, recipe));
    finish(options, setup, cohort, weights, method,
           accuracySentence(evaluateSelector(selector, runs, frames, terminalProgress()), cohort, runs.size()));
}

}  // namespace cathlens
