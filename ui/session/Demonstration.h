#pragma once

#include "archive/Results.h"
#include "cohorts/CohortReader.h"

// What a launch without a path shows.
namespace cathlens {

/// Simulates a small cohort into the request's folder, unless a sound one is there already.
Cohort openDemonstration(const CohortRequest& request, const Progress& progress);

/// The regressor's total for each study, from the true sides, which takes a moment where a whole analysis would take
/// minutes. Empty when there is no regressor for simulated studies.
std::vector<ModelResult> scoreDemonstration(const Cohort& cohort, const CohortRequest& request,
                                            const Progress& progress);

/// Saves the true scores as a reader's, and those totals, for the studies that have none yet.
void saveDemonstration(const Cohort& cohort, const std::vector<ModelResult>& results, Archive& archive);

}  // namespace cathlens
