#pragma once

#include "cohorts/TreatmentCohort.h"
#include "commands/Commands.h"
#include "commands/Terminal.h"

// Each reads and checks a cohort, and says on standard error what was passed over. Sides and key frames that had to be
// found are kept in `workFolder`.
namespace cathlens {

Cohort openCohort(const CohortOptions& options, const RegressorArchitecture& architecture,
                  const std::optional<std::filesystem::path>& workFolder, Device device);

/// The work folder also gets left-out.csv.
TreatmentCohort openCohort(const CohortOptions& options, const TreatmentArchitecture& architecture,
                           const std::optional<std::filesystem::path>& workFolder, Device device);

RunCohort openRunCohort(const CohortOptions& options);

}  // namespace cathlens
