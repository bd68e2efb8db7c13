#include "cohorts/TreatmentCohort.h"

#include <set>

#include "analysis/FrameStacks.h"
#include "cohorts/CohortChecks.h"
#include "cohorts/CohortFolder.h"
#include "cohorts/Split.h"
#include "cohorts/TreatmentTable.h"
#include "tables/Csv.h"

namespace cathlens {
namespace {

void dealPatients(std::vector<TreatedStudy>& studies) {
    std::map<std::string, int> strata;
    for (const TreatedStudy& entry : studies) {
        strata[entry.patient] = std::max(strata[entry.patient], entry.hadCabg ? 1 : 0);
    }
    const auto turns = turnsOf(strata);
    for (TreatedStudy& entry : studies) {
        entry.turn = turns.at(entry.patient);
    }
}

void addWithViews(TreatedStudy entry, CohortFolder& files, TreatmentCohort& cohort) {
    for (size_t index = 0; index < entry.study.runs.size(); ++index) {
        const Run& run = entry.study.runs[index];
        if (const auto keyFrame = files.keyFrameOf(entry.study, run)) {
            entry.views.push_back({index, *keyFrame, files.sideOf(entry.study, run)});
        }
    }
    const size_t passing = entry.viewsFor({}).size();
    if (passing == 0) {
        cohort.leftOut.push_back({entry.row, "no run passes the quality filter"});
        return;
    }
    if (passing < entry.study.runs.size()) {
        cohort.leftOut.push_back({entry.row, "not passed by the quality filter", entry.study.runs.size() - passing});
    }
    cohort.studies.push_back(std::move(entry));
}

/// A heading that was not recognised shows up here, and so does a column in which only "yes" was ever typed.
void noteIdleValues(TreatmentCohort& cohort) {
    std::string idle;
    for (const ClinicalField& field : clinicalFields) {
        std::set<double> values;
        for (const TreatedStudy& entry : cohort.studies) {
            if (entry.clinical.contains(field.item)) {
                values.insert(entry.clinical.at(field.item));
            }
        }
        idle += values.size() > 1 ? "" : std::format("{}{}", idle.empty() ? "" : ", ", field.key);
    }
    if (!idle.empty()) {
        cohort.notes.push_back(std::format("Clinical values that have no column here, or never vary: {}.", idle));
    }
}

}  // namespace

Part TreatedStudy::partIn(int fold) const {
    if (std::cmp_equal(turn % Split::foldCount, fold)) {
        return Part::test;
    }
    return turn % 8 == 3 ? Part::validation : Part::training;
}

std::vector<TreatedView> TreatedStudy::viewsFor(const TreatmentArchitecture& architecture) const {
    std::vector<TreatedView> used = views;
    std::erase_if(used, [&](const TreatedView& view) { return architecture.usesFilter && !view.side; });
    return used;
}

TreatmentCohort readTreatmentCohort(const CohortRequest& request, const TreatmentArchitecture& architecture,
                                    const Progress& progress) {
    const std::filesystem::path folder = canonicalFolder(request);
    const std::filesystem::path table = labelTableOf(request);
    readTreatmentTable(table, {}, folder);  // Refuses a table without its columns before the long search.
    CohortFolder files(request, folder / "runs.csv", progress);
    TreatmentCohort cohort = readTreatmentTable(table, files.studies(), folder);
    files.report(cohort.faults, cohort.notes);
    refuseFaults(table, cohort.faults, request);  // Now, not after hours of finding key frames.

    dealPatients(cohort.studies);  // Before the filter, so that another filter leaves the folds as they are.
    const std::vector<TreatedStudy> unsorted = std::exchange(cohort.studies, {});
    int done = 0;
    for (const TreatedStudy& entry : unsorted) {
        progress.report({"Finding key frames", done++, static_cast<int>(unsorted.size())});
        try {
            addWithViews(entry, files, cohort);
        } catch (const InputError& error) {
            cohort.faults.push_back(std::format("{}: {}", entry.row, error.what()));
        }
    }
    checkCohort(cohort, request, progress, [&](const TreatedStudy& entry, FrameSource& source) {
        for (const TreatedView& view : entry.viewsFor(architecture)) {
            for (const auto& stack : stacksOf(entry.study.runs[view.run], view.keyFrame, architecture)) {
                readFrames(source, entry.study.runs[view.run], stack);
            }
        }
    });
    files.reportSources(cohort.notes);
    noteIdleValues(cohort);
    return cohort;
}

std::vector<std::string> summaryOf(const std::vector<Exclusion>& leftOut) {
    std::map<std::string, size_t> counts;
    for (const auto& [row, reason, runs] : leftOut) {
        counts[std::format("{} left out, {}", runs == 0 ? "Rows" : "Runs", reason)] += std::max<size_t>(1, runs);
    }
    std::vector<std::string> lines;
    std::ranges::transform(counts, std::back_inserter(lines),
                           [](const auto& count) { return std::format("{}: {}.", count.first, count.second); });
    return lines;
}

std::string csvOf(const std::vector<Exclusion>& leftOut) {
    std::string csv = "row,runs,reason\n";
    for (const auto& [row, reason, runs] : leftOut) {
        csv += std::format("{},{},{}\n", row, runs == 0 ? "all" : std::to_string(runs), csvText(reason));
    }
    return csv;
}

}  // namespace cathlens
