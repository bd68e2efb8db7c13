#pragma once

#include "cohorts/Cohort.h"
#include "commands/Commands.h"
#include "commands/Terminal.h"

namespace cathlens {

/// Reads and checks it, and says on standard error what was passed over. Sides that had to be found are kept in
/// `workFolder`.
Cohort openCohort(const CohortOptions& options, const RegressorArchitecture& architecture,
                  const std::optional<std::filesystem::path>& workFolder, Device device);

}  // namespace cathlens
