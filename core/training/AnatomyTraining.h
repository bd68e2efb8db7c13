#pragma once

#include <filesystem>

#include "training/LabelledFrames.h"

namespace cathlens {

struct AnatomyRecipe {
    AnatomyArchitecture architecture;
    int steps = 9000;
    int stripSteps = 5000;
    double learningRate = 2e-3;
    int simulatedPatients = 60;
    int seed = 1;
    int stepsBetweenCheckpoints = 100;
};

/// ARCADE's two training splits, and simulated frames.
struct AnatomyLessons {
    std::vector<LabelledFrame> segments;
    std::vector<LabelledFrame> simulated;
    std::vector<LabelledFrame> stenoses;
};

AnatomyLessons readLessons(const std::filesystem::path& arcade, const AnatomyRecipe& recipe, const Progress& progress);

/// Trains the U-Net from `start`, or from scratch when that is empty. Keeps a checkpoint and losses.csv in `workFolder`
/// and carries on from them.
Weights trainAnatomy(const AnatomyLessons& lessons, const Weights& start, const std::filesystem::path& workFolder,
                     const AnatomyRecipe& recipe, Device device, const Progress& progress);

}  // namespace cathlens
