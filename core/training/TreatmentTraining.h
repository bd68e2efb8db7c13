#pragma once

#include "cohorts/TreatmentCohort.h"
#include "training/ClassifierTrainer.h"

namespace cathlens {

struct TrainedTreatment {
    /// With the clinical values' statistics.
    TreatmentArchitecture architecture;
    std::map<std::string, Weights> parts;
};

/// Trains the first `network.folds` of the five folds.
TrainedTreatment trainTreatment(const TreatmentCohort& cohort, TreatmentArchitecture architecture,
                                bool takesClinicalValues, const ClassifierRecipe& recipe, const TrainingPlace& place,
                                const Progress& progress);

/// What it takes, such as "3 adjacent frames and the clinical values".
std::string inputsOf(const TreatmentArchitecture& architecture);

}  // namespace cathlens
