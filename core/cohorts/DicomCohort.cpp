#include "cohorts/DicomCohort.h"

#include "cohorts/CohortFolder.h"
#include "cohorts/LabelTable.h"
#include "language/Translation.h"

namespace cathlens {

Cohort readDicomCohort(const std::filesystem::path& folder, const CohortRequest& request, const Progress& progress) {
    const std::filesystem::path labels = labelTableOf(request);
    readLabelTable(labels, {}, folder);  // Refuses a table without its columns before the long search.
    CohortFolder files(request, folder / "runs.csv", progress);
    Cohort cohort = readLabelTable(labels, files.studies(), folder);
    files.report(cohort.faults, cohort.notes);
    if (!cohort.faults.empty() && !request.skipFaults && files.listed().labels().isEmpty()) {
        return cohort;  // To be refused now, not after hours of finding sides.
    }

    std::vector<CohortStudy> unsorted = std::exchange(cohort.studies, {});
    int done = 0;
    for (CohortStudy& entry : unsorted) {
        progress.report({translated("Finding sides"), done++, static_cast<int>(unsorted.size())});
        try {
            for (const Run& run : entry.study.runs) {
                if (const auto side = files.sideOf(entry.study, run)) {
                    entry.of(*side).runs.push_back(run);
                }
            }
            cohort.studies.push_back(std::move(entry));
        } catch (const InputError& error) {
            cohort.faults.push_back(std::format("{}: {}", entry.row, error.what()));
        }
    }
    files.reportSources(cohort.notes);
    return cohort;
}

}  // namespace cathlens
