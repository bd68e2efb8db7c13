#include "commands/Training.h"

#include "Locations.h"
#include "commands/Terminal.h"

namespace cathlens {

TrainingSetup setUpTraining(const TrainingOptions& options, const std::string& firstCheckpoints) {
    std::filesystem::create_directories(options.out);
    const auto out = std::filesystem::canonical(options.out);
    const TrainingPlace place{options.work.value_or(out / "training"), decoderProgram(),
                              options.device.value_or(bestDevice())};
    if (std::filesystem::exists(out / "manifest.json") &&
        !std::filesystem::exists(place.workFolder / firstCheckpoints)) {
        throw InputError(out, "holds a pack that this training did not make; choose another folder");
    }
    const Precision precision =
        options.precision.value_or(place.device == Device::cuda ? Precision::bf16 : Precision::fp32);
    if (precision == Precision::bf16 && place.device != Device::cuda) {
        throw InputError("bf16 needs CUDA: on a CPU, LibTorch gets some gradients wrong in it.");
    }
    return {out, place, precision};
}

ClassifierRecipe recipeFor(ClassifierRecipe recipe, const ClassifierArchitecture& network, const TrainingSetup& setup) {
    if (recipe.imageNet && !std::filesystem::exists(*recipe.imageNet)) {
        throw InputError(*recipe.imageNet, "no such file");  // Now, not after hours of finding key frames.
    }
    if (!recipe.imageNet && network.channels > 0 && network.width == ClassifierArchitecture().width) {
        printNotice("Starting from scratch. The paper starts from ImageNet: see --imagenet.");
    }
    recipe.precision = setup.precision;
    return recipe;
}

void printTrained(const TrainingSetup& setup, const Manifest& card, size_t trainingStudies, size_t testStudies,
                  bool json) {
    if (json) {
        printJson({{"pack", setup.out.string()},
                   {"accuracy", card.accuracy},
                   {"training_studies", trainingStudies},
                   {"test_studies", testStudies},
                   {"learning_curves", setup.place.workFolder.string()}});
    } else {
        printLine(std::format("Wrote the pack {}. {}", setup.out.string(), card.accuracy));
        printLine(R"("cathlens evaluate" gives its tables, and "cathlens models add" installs it.)");
    }
}

}  // namespace cathlens
