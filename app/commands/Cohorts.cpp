#include "commands/Cohorts.h"

#include "Locations.h"
#include "cohorts/CohortReader.h"
#include "files/Files.h"

namespace cathlens {
namespace {

CohortRequest requestFor(const CohortOptions& options, const std::optional<std::filesystem::path>& workFolder,
                         Device device) {
    return {.folder = options.folder,
            .labels = options.labels,
            .decoderProgram = decoderProgram(),
            .models = {.libraries = packLibraries(), .device = device},
            .foundSides = workFolder ? std::optional(*workFolder / "found-sides.csv") : std::nullopt,
            .skipFaults = options.skipFaults};
}

auto reported(auto cohort) {
    for (const std::string& fault : cohort.faults) {
        printNotice("Skipped " + fault);
    }
    std::ranges::for_each(cohort.notes, printNotice);
    return cohort;
}

}  // namespace

Cohort openCohort(const CohortOptions& options, const RegressorArchitecture& architecture,
                  const std::optional<std::filesystem::path>& workFolder, Device device) {
    return reported(readCohort(requestFor(options, workFolder, device), architecture, terminalProgress()));
}

TreatmentCohort openCohort(const CohortOptions& options, const TreatmentArchitecture& architecture,
                           const std::optional<std::filesystem::path>& workFolder, Device device) {
    TreatmentCohort cohort =
        readTreatmentCohort(requestFor(options, workFolder, device), architecture, terminalProgress());
    std::ranges::for_each(summaryOf(cohort.leftOut), printNotice);
    if (workFolder) {
        writeFile(*workFolder / "left-out.csv", csvOf(cohort.leftOut));
    }
    if (workFolder && !cohort.leftOut.empty()) {
        printNotice(std::format("{} lists those by line.", (*workFolder / "left-out.csv").string()));
    }
    return reported(std::move(cohort));
}

RunCohort openRunCohort(const CohortOptions& options) {
    return reported(readRunCohort(requestFor(options, {}, Device::cpu), terminalProgress()));
}

}  // namespace cathlens
