#pragma once

#include "cohorts/Cohort.h"
#include "jobs/Progress.h"

namespace cathlens {

/// Reads all.json and the header of every video. The studies of three_experts.json are marked for the test.
Cohort readCardioSyntax(const std::filesystem::path& folder, const Progress& progress);

}  // namespace cathlens
