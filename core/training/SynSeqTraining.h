#pragma once

#include <chrono>

#include "cohorts/Split.h"
#include "jobs/Progress.h"
#include "networks/Arrays.h"
#include "networks/Device.h"
#include "training/SynSeqRecipe.h"

namespace cathlens {

/// Nothing here changes the weights but the device.
struct TrainingPlace {
    /// Gets a checkpoint and a learning curve for each fold, side and stage.
    std::filesystem::path workFolder;
    std::filesystem::path decoderProgram;
    Device device = Device::cpu;
    /// There is also one after every epoch.
    std::chrono::seconds betweenCheckpoints{300};
};

/// Trains both sides of the recipe's first folds, and returns them as a pack's parts. It carries on from the work
/// folder, and ends with the same weights as training that was never stopped.
std::map<std::string, Weights> trainSynSeq(const Cohort& cohort, const Split& split, const SynSeqRecipe& recipe,
                                           const TrainingPlace& place, const Progress& progress);

/// In words, such as "SynSeq without sample weights".
std::string methodOf(const SynSeqRecipe& recipe);

/// Every setting that the weights depend on.
std::string describe(const SynSeqRecipe& recipe);

}  // namespace cathlens
