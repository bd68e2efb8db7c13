#pragma once

#include "training/AnatomyTraining.h"

namespace cathlens {

struct AnatomyWeights {
    Weights network;
    Weights strips;
};

/// Trains the U-Net twice: first on what ARCADE outlines, then also on the arteries that it has itself outlined in the
/// frames with stenoses. Then trains the network that reads along those arteries. Each stage carries on from its own
/// folder in `workFolder`.
AnatomyWeights trainAnatomyPack(const std::filesystem::path& arcade, const Weights& start,
                                const std::filesystem::path& workFolder, AnatomyRecipe recipe, Device device,
                                const Progress& progress);

}  // namespace cathlens
