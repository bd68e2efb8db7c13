#pragma once

#include "cohorts/TreatmentCohort.h"

namespace cathlens {

/// Joins a site's table of treatments to its studies, which get no views yet. Throws InputError when the table lacks a
/// column; what is wrong with a row goes into the faults.
TreatmentCohort readTreatmentTable(const std::filesystem::path& file, const std::vector<Study>& studies,
                                   const std::filesystem::path& folder);

}  // namespace cathlens
