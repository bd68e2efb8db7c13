#pragma once

#include "cohorts/RunCohort.h"
#include "training/ClassifierTrainer.h"

// The two networks that look at one frame at a time.
namespace cathlens {

Weights trainFilter(const RunCohort& cohort, const FilterArchitecture& architecture, const ClassifierRecipe& recipe,
                    const TrainingPlace& place, const Progress& progress);

/// First on the runs with key frames. Unless the method is supervised, five rounds follow, each of which also has some
/// frames of the other runs, as the network then labels them.
Weights trainSelector(const RunCohort& cohort, const SelectorArchitecture& architecture, const SelectorPlan& plan,
                      const ClassifierRecipe& recipe, const TrainingPlace& place, const Progress& progress);

/// Which frames join a round, from 1 to 5. Only those at least 90% sure ever do. A curriculum adds a fifth of each
/// class in each round, surest first, and an anti-curriculum least sure first.
std::vector<size_t> admittedFrames(std::span<const double> logOdds, SelectorMethod method, int round);

}  // namespace cathlens
