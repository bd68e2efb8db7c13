#pragma once

#include "cohorts/Cohort.h"
#include "cohorts/CohortRequest.h"
#include "jobs/Progress.h"

namespace cathlens {

/// Checks every row, and reads every frame that such a regressor would. Throws InputError that lists the rows at fault.
Cohort readCohort(const CohortRequest& request, const RegressorArchitecture& architecture, const Progress& progress);

}  // namespace cathlens
