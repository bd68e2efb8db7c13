#pragma once

#include "cohorts/CohortReader.h"

namespace cathlens {

/// The studies under `folder`, which is canonical, with their scores and each run on its side.
Cohort readDicomCohort(const std::filesystem::path& folder, const CohortRequest& request, const Progress& progress);

}  // namespace cathlens
