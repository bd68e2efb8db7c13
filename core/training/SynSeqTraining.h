#pragma once

#include "cohorts/Split.h"
#include "jobs/Progress.h"
#include "networks/Arrays.h"
#include "training/SynSeqRecipe.h"

namespace cathlens {

/// Trains both sides of the recipe's first folds, and returns them as a pack's parts. It carries on from the work
/// folder, and ends with the same weights as training that was never stopped.
std::map<std::string, Weights> trainSynSeq(const Cohort& cohort, const Split& split, const SynSeqRecipe& recipe,
                                           const TrainingPlace& place, const Progress& progress);

/// In words, such as "SynSeq without sample weights".
std::string methodOf(const SynSeqRecipe& recipe);

/// Every setting that the weights depend on.
std::string describe(const SynSeqRecipe& recipe);

}  // namespace cathlens
