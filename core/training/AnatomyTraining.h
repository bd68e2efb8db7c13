#pragma once

#include <filesystem>

#include "jobs/Progress.h"
#include "networks/Architectures.h"
#include "networks/Arrays.h"
#include "networks/Device.h"

namespace cathlens {

struct AnatomyRecipe {
    AnatomyArchitecture architecture;
    int steps = 9000;
    /// Half from each half of ARCADE.
    int batchSize = 8;
    double learningRate = 3e-3;
    int seed = 1;
    int stepsBetweenCheckpoints = 100;
};

/// Trains on the training splits under `arcade`. Keeps a checkpoint and losses.csv in `workFolder` and carries on
/// from them, ending with the same weights as a run that was never stopped.
Weights trainAnatomy(const std::filesystem::path& arcade, const std::filesystem::path& workFolder,
                     const AnatomyRecipe& recipe, Device device, const Progress& progress);

}  // namespace cathlens
