#include "commands/Cohorts.h"

#include "Locations.h"
#include "cohorts/CohortReader.h"

namespace cathlens {

Cohort openCohort(const CohortOptions& options, const RegressorArchitecture& architecture,
                  const std::optional<std::filesystem::path>& workFolder, Device device) {
    Cohort cohort =
        readCohort({.folder = options.folder,
                    .labels = options.labels,
                    .decoderProgram = decoderProgram(),
                    .models = {.libraries = packLibraries(), .device = device},
                    .foundSides = workFolder ? std::optional(*workFolder / "found-sides.csv") : std::nullopt,
                    .skipFaults = options.skipFaults},
                   architecture, terminalProgress());
    for (const std::string& fault : cohort.faults) {
        printNotice("Skipped " + fault);
    }
    std::ranges::for_each(cohort.notes, printNotice);
    return cohort;
}

}  // namespace cathlens
