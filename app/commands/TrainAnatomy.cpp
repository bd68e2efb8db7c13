#include "commands/Commands.h"
#include "commands/Terminal.h"
#include "packs/Pack.h"
#include "training/AnatomyAccuracy.h"

namespace cathlens {

void runCommand(const TrainAnatomyOptions& options) {
    std::filesystem::create_directories(options.out);  // Before an hour of training, in case it cannot be made.
    const auto out = std::filesystem::canonical(options.out);
    const auto work = options.work.value_or(out / "training");
    const Device device = options.device.value_or(bestDevice());
    const AnatomyRecipe& recipe = options.recipe;

    const Weights weights = trainAnatomy(options.arcade, work, recipe, device, terminalProgress());
    const AnatomyAccuracy accuracy =
        measureAccuracy(AnatomyModel(recipe.architecture, weights, device), options.arcade, terminalProgress());
    writePack(out,
              {.name = out.filename(),
               .architecture = recipe.architecture,
               .trainedOn = TrainedOn::patients,
               .trainingData = std::format("ARCADE training splits (Popov et al. 2024); {} steps of {}, seed {}",
                                           recipe.steps, recipe.batchSize, recipe.seed),
               .licence = "MIT",
               .accuracy = accuracy.sentence()},
              {{"network", weights}});
    if (options.json) {
        printJson({{"pack", out.string()},
                   {"side_accuracy", accuracy.sideAccuracy},
                   {"lesion_recall", accuracy.lesionRecall},
                   {"lesion_precision", accuracy.lesionPrecision}});
    } else {
        printLine(std::format("Wrote the pack {}. {}", out.string(), accuracy.sentence()));
    }
}

}  // namespace cathlens
