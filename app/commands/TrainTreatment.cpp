#include "cohorts/CohortFrames.h"
#include "commands/Cohorts.h"
#include "commands/Training.h"
#include "evaluation/TreatmentEvaluation.h"
#include "packs/SeenStudies.h"
#include "training/TreatmentTraining.h"

namespace cathlens {

void runCommand(const TrainTreatmentOptions& options) {
    TreatmentArchitecture planned = options.architecture;
    if (options.inputs == TreatmentInputs::clinical) {
        planned.network.channels = 0;
    }
    const TrainingSetup setup = setUpTraining(options.training, "fold-1/checkpoint.pt");
    const auto& [out, place, precision] = setup;
    const ClassifierRecipe recipe = recipeFor(options.recipe, planned.network, setup);
    const TreatmentCohort cohort = openCohort(options.cohort, planned, place.workFolder, place.device);
    const auto [architecture, parts] =
        trainTreatment(cohort, planned, options.inputs != TreatmentInputs::image, recipe, place, terminalProgress());

    TreatmentMethod tested{out.filename()};
    CohortFrames frames(place.decoderProgram);
    size_t testStudies = 0;
    for (int fold = 0; fold < architecture.network.folds; ++fold) {
        SeenStudies seen;
        std::vector<const TreatedStudy*> test;
        for (const TreatedStudy& entry : cohort.studies) {
            if (entry.partIn(fold) == Part::test) {
                test.push_back(&entry);
            } else {
                seen.add(entry.study.identity.uid);
            }
        }
        seen.saveIn(out, fold);
        const TreatmentModel model = foldAlone(architecture, parts.at(partOf("network", fold)), place.device);
        tested.folds.push_back(callStudies(model, test, frames, terminalProgress()));
        testStudies += test.size();
    }
    const size_t seenStudies = cohort.studies.size() - (tested.folds.size() == 1 ? testStudies : 0);
    const Manifest card{.name = tested.name,
                        .architecture = architecture,
                        .trainedOn = cohort.isSimulated() ? TrainedOn::simulation : TrainedOn::patients,
                        .trainingData = std::format("{} {} studies with multivessel disease; {}, {}", seenStudies,
                                                    cohort.isSimulated() ? "simulated" : "real", inputsOf(architecture),
                                                    describe(architecture.network, recipe)),
                        .licence = options.training.licence,
                        .accuracy = accuracySentence(tested)};
    writePack(out, card, parts);
    printTrained(setup, card, seenStudies, testStudies, options.json);
}

}  // namespace cathlens
