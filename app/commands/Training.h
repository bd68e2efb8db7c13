#pragma once

#include "commands/Commands.h"

// What the commands that train on a cohort do before and after.
namespace cathlens {

struct TrainingSetup {
    /// Canonical. Its name is the pack's.
    std::filesystem::path out;
    TrainingPlace place;
    Precision precision = Precision::fp32;
};

/// Makes the pack's folder before days of training, in case it cannot be made. `firstCheckpoints` is a folder in the
/// work folder that shows a pack there to be this training's. Throws InputError.
TrainingSetup setUpTraining(const TrainingOptions& options, const std::string& firstCheckpoints);

/// With the setup's precision. Says so when a full-size network is to start from scratch.
ClassifierRecipe recipeFor(ClassifierRecipe recipe, const ClassifierArchitecture& network, const TrainingSetup& setup);

void printTrained(const TrainingSetup& setup, const Manifest& card, size_t trainingStudies, size_t testStudies,
                  bool json);

}  // namespace cathlens
