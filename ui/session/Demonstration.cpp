#include "session/Demonstration.h"

#include <QLockFile>
#include <numeric>

#include "errors/InputError.h"
#include "evaluation/Predictions.h"
#include "simulation/SimulatedCohort.h"

namespace cathlens {
namespace {

/// About 350 MB. The seed's first patient has disease to look at, and its scores span the three bands.
constexpr SimulationPlan plan{.studies = 10, .seed = 4, .size = 384, .framesPerSecond = 10};

const char* const trueScores = "Simulator's truth";

}  // namespace

Cohort openDemonstration(const CohortRequest& request, const Progress& progress) {
    // Another window may be simulating it just now.
    std::filesystem::create_directories(request.folder.parent_path());
    QLockFile lock(QString::fromStdString(request.folder) + ".lock");
    lock.setStaleLockTime(0);
    while (!lock.tryLock(100) && lock.error() == QLockFile::LockFailedError) {
        progress.throwIfCancelled();
    }
    const RegressorArchitecture oneFrame{.clipLength = 1};
    try {
        return readCohort(request, oneFrame, progress);
    } catch (const InputError&) {
        std::filesystem::remove_all(request.folder);
    }
    simulateCohort(plan, request.folder, progress);
    return readCohort(request, oneFrame, progress);
}

std::vector<ModelTotal> scoreDemonstration(const Cohort& cohort, const CohortRequest& request,
                                           const Progress& progress) {
    const Slot<Regressor> slot = loadRegressor(request.models);
    std::vector<ModelTotal> totals;
    if (const auto* regressor = std::get_if<Installed<Regressor>>(&slot)) {
        std::vector<size_t> all(cohort.studies.size());
        std::iota(all.begin(), all.end(), 0);
        for (const auto& [study, left, right] :
             predictStudies(regressor->model, cohort, all, request.decoderProgram, progress).studies) {
            totals.push_back({ScoringModel::regressor, regressor->manifest.name,
                              Points::nearest(left.score) + Points::nearest(right.score)});
        }
    }
    return totals;
}

void saveDemonstration(const Cohort& cohort, const std::vector<ModelTotal>& totals, Archive& archive) {
    for (size_t index = 0; index < cohort.studies.size(); ++index) {
        Study study = cohort.studies[index].study;
        const auto readings = archive.readingsOf(study);
        if (std::ranges::find(readings, QString(trueScores), &Reading::reader) == readings.end()) {
            archive.addReading(study, trueScores, Points::nearest(cohort.studies[index].total));
        }
        // As if from no run, so that it never replaces what the Findings panel has shown.
        study.runs.clear();
        if (index < totals.size() && archive.reviewOf(study) == Review()) {
            archive.saveModelTotals(study, {totals[index]});
        }
    }
}

}  // namespace cathlens
