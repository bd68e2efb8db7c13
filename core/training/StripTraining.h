#pragma once

#include "training/AnatomyTraining.h"

namespace cathlens {

/// Trains the network that reads along vessels, on the frames whose arteries and stenoses are both outlined. Keeps a
/// checkpoint and losses.csv in `workFolder` and carries on from them.
Weights trainStrips(const AnatomyLessons& lessons, const std::filesystem::path& workFolder, const AnatomyRecipe& recipe,
                    Device device, const Progress& progress);

}  // namespace cathlens
