#include "session/Demonstration.h"

#include <QLockFile>
#include <numeric>

#include "archive/Readings.h"
#include "archive/Studies.h"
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

std::vector<ModelResult> scoreDemonstration(const Cohort& cohort, const CohortRequest& request,
                                            const Progress& progress) {
    const Slot<Regressor> slot = loadRegressor(request.models);
    std::vector<ModelResult> totals;
    if (const auto* regressor = std::get_if<Installed<Regressor>>(&slot)) {
        const std::string& name = regressor->manifest.name;
        const std::string digest = packsInUse(request.models, /*forSimulatedStudies=*/true).at(name);
        std::vector<size_t> all(cohort.studies.size());
        std::iota(all.begin(), all.end(), 0);
        for (const auto& [study, left, right] :
             predictStudies(regressor->model, cohort, all, request.decoderProgram, progress).studies) {
            const SideScores scores{Points::nearest(left.score), Points::nearest(right.score)};
            totals.push_back({ScoringModel::regressor, name, digest, scores.total(), scores.left, scores.right});
        }
    }
    return totals;
}

void saveDemonstration(const Cohort& cohort, const std::vector<ModelResult>& results, Archive& archive) {
    archive.transaction([&] {
        for (size_t index = 0; index < cohort.studies.size(); ++index) {
            const StudyId study = enrol(archive, cohort.studies[index].study);
            if (std::ranges::count(readingsOf(archive, study), QString(trueScores), &Reading::reader) == 0) {
                sign(archive, study, {{trueScores}, {.total = Points::nearest(cohort.studies[index].total)}});
            }
            // As if from no run, so that it never replaces what the Findings panel has shown.
            if (index < results.size() && reviewOf(archive, study) == Review()) {
                saveResults(archive, study, {results[index]}, 0);
            }
        }
    });
}

}  // namespace cathlens
