#include "cohorts/CohortReader.h"

#include "analysis/Regression.h"
#include "cohorts/CardioSyntax.h"
#include "cohorts/CohortChecks.h"
#include "cohorts/DicomCohort.h"

namespace cathlens {

Cohort readCohort(const CohortRequest& request, const RegressorArchitecture& architecture, const Progress& progress) {
    const std::filesystem::path folder = canonicalFolder(request);
    const bool isCardioSyntax = !request.labels && std::filesystem::exists(folder / "all.json");
    Cohort cohort = isCardioSyntax ? readCardioSyntax(folder, progress) : readDicomCohort(folder, request, progress);
    cohort.folder = folder;
    checkCohort(cohort, request, progress, [&](const CohortStudy& study, FrameSource& source) {
        for (const Side side : {Side::left, Side::right}) {
            for (const Run& run : study.of(side).runs) {
                readFrames(source, run, clipFrames(run, architecture));
            }
        }
    });
    if (const auto oneSided = std::ranges::count_if(cohort.studies, std::not_fn(&CohortStudy::showsBothSides))) {
        cohort.notes.push_back(
            std::format("Studies that lack a run of one artery, and so get no total: {}.", oneSided));
    }
    return cohort;
}

}  // namespace cathlens
