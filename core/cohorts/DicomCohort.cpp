#include "cohorts/DicomCohort.h"

#include "analysis/Eligibility.h"
#include "cohorts/LabelTable.h"
#include "cohorts/RunTable.h"
#include "decoding/StudyFinder.h"
#include "errors/InputError.h"
#include "packs/Checksum.h"

namespace cathlens {
namespace {

namespace fs = std::filesystem;

/// Sorts runs as `analyze` would, and remembers the answers.
class SideFinder {
public:
    SideFinder(const fs::path& folder, const CohortRequest& request, Decoder& decoder)
        : request_(request), decoder_(decoder), found_(request.foundSides.value_or(""), folder) {}

    /// Absent for a run that would not be used.
    std::optional<Side> sideOf(const Study& study, const Run& run) {
        const std::string digest = sha256(run.id).substr(0, 16);
        if (const RunLabel* label = found_.find(run.file); label && label->digest == digest) {
            return label->side;
        }
        std::optional<Side> side;
        if (!reasonNotAnalysable(run)) {
            const RunSurvey survey = surveyRun(modelFor(study), decoder_, run, {});
            side = survey.fault ? std::nullopt : survey.side;
        }
        found_.add({.file = run.file, .side = side, .digest = digest});
        if (request_.foundSides) {
            found_.save(*request_.foundSides);
        }
        return side;
    }

private:
    const AnatomyModel& modelFor(const Study& study) {
        const Slot<AnatomyModel>& slot = model_ ? *model_ : model_.emplace(loadAnatomy(request_.models));
        if (const auto objection = objectionTo(slot, study)) {
            throw std::runtime_error("The runs' sides cannot be found; list them in runs.csv. " + objection->reason);
        }
        return std::get<Installed<AnatomyModel>>(slot).model;
    }

    const CohortRequest& request_;
    Decoder& decoder_;
    RunTable found_;
    std::optional<Slot<AnatomyModel>> model_;
};

/// The simulator's masks are many, and none is a study.
std::vector<fs::path> pathsToSearch(const fs::path& folder) {
    const std::set<fs::path> children{fs::directory_iterator(folder), fs::directory_iterator()};
    std::vector paths(children.begin(), children.end());
    std::erase(paths, folder / "truth");
    return paths;
}

void reportMissingRuns(Cohort& cohort, const RunTable& listed, const FoundStudies& found) {
    std::map<int, std::string> missing;
    for (const RunLabel& label : listed.labels()) {
        if (label.side) {
            missing[label.line] = "no such file";
        }
    }
    for (const Study& study : found.studies) {
        for (const Run& run : study.runs) {
            const RunLabel* label = listed.find(run.file);
            missing.erase(label ? label->line : 0);
        }
    }
    size_t unreadable = 0;
    for (const auto& [file, reason] : found.skipped) {
        if (const RunLabel* label = listed.find(file); label && label->side) {
            missing[label->line] = reason;
        } else if (!label && reason != "not a DICOM file") {
            ++unreadable;
        }
    }
    for (const auto& [line, reason] : missing) {
        cohort.faults.push_back(std::format("runs.csv line {}: {}", line, reason));
    }
    if (unreadable > 0) {
        cohort.notes.push_back(
            std::format("DICOM files that hold no readable run: {}. \"cathlens inspect\" says why.", unreadable));
    }
}

void sortRuns(CohortStudy& entry, const RunTable& listed, SideFinder& finder) {
    for (const Run& run : entry.study.runs) {
        const RunLabel* label = listed.find(run.file);
        try {
            if (const auto side = label ? label->side : finder.sideOf(entry.study, run)) {
                entry.of(*side).runs.push_back(run);
            }
        } catch (const InputError& error) {
            throw InputError(run.file.filename(), error.what());
        }
    }
}

}  // namespace

Cohort readDicomCohort(const fs::path& folder, const CohortRequest& request, const Progress& progress) {
    const fs::path labels = request.labels.value_or(folder / "labels.csv");
    if (!request.labels && !fs::exists(labels)) {
        throw InputError(folder,
                         "holds neither CardioSyntax's all.json nor a labels.csv; name the table with --labels");
    }
    readLabelTable(labels, {}, folder);  // Refuses a table without its columns before the long search.
    const RunTable listed(folder / "runs.csv", folder);
    Decoder decoder(request.decoderProgram);
    const FoundStudies found = findStudies(pathsToSearch(folder), decoder, progress);
    Cohort cohort = readLabelTable(labels, found.studies, folder);
    reportMissingRuns(cohort, listed, found);
    if (!cohort.faults.empty() && !request.skipFaults && listed.labels().isEmpty()) {
        return cohort;  // To be refused now, not after hours of finding sides.
    }

    SideFinder finder(folder, request, decoder);
    std::vector<CohortStudy> unsorted = std::exchange(cohort.studies, {});
    int done = 0;
    for (CohortStudy& entry : unsorted) {
        progress.report({"Finding sides", done++, static_cast<int>(unsorted.size())});
        try {
            sortRuns(entry, listed, finder);
            cohort.studies.push_back(std::move(entry));
        } catch (const InputError& error) {
            cohort.faults.push_back(std::format("{}: {}", entry.row, error.what()));
        }
    }
    return cohort;
}

}  // namespace cathlens
