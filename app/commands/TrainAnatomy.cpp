#include "commands/Commands.h"
#include "commands/Terminal.h"
#include "packs/Pack.h"
#include "training/AnatomyAccuracy.h"
#include "training/AnatomyCourse.h"

namespace cathlens {

void runCommand(const TrainAnatomyOptions& options) {
    std::filesystem::create_directories(options.out);  // Before an hour of training, in case it cannot be made.
    const auto out = std::filesystem::canonical(options.out);
    const auto work = options.work.value_or(out / "training");
    const Device device = options.device.value_or(bestDevice());
    AnatomyRecipe recipe = options.recipe;
    std::string trainingData = std::format(
        "ARCADE training splits (Popov et al. 2024) and {} simulated patients; two rounds of {} steps, seed {}",
        recipe.simulatedPatients, recipe.steps, recipe.seed);
    Weights start;
    if (options.from) {
        const Pack pack = readPack(*options.from);
        recipe.architecture = architectureOf<AnatomyArchitecture>(pack);
        recipe.architecture.stripWidth = AnatomyArchitecture().stripWidth;
        start = readWeights(pack, "network");
        trainingData += ". Started from a pack trained on: " + pack.manifest.trainingData;
    }

    const auto [network, strips] = trainAnatomyPack(options.arcade, start, work, recipe, device, terminalProgress());
    const AnatomyAccuracy accuracy =
        measureAccuracy(AnatomyModel(recipe.architecture, network, strips, device), options.arcade, terminalProgress());
    writePack(out,
              {.name = out.filename(),
               .architecture = recipe.architecture,
               .trainedOn = TrainedOn::patients,
               .trainingData = trainingData,
               .licence = "MIT",
               .accuracy = accuracy.sentence()},
              {{"network", network}, {"strips", strips}});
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
