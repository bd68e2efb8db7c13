#include "cohorts/RunCohort.h"

#include <numeric>
#include <set>

#include "analysis/ArcadeCategories.h"
#include "analysis/Eligibility.h"
#include "analysis/FrameStacks.h"
#include "cohorts/CohortChecks.h"
#include "cohorts/CohortFolder.h"
#include "cohorts/CohortFrames.h"
#include "cohorts/Split.h"
#include "files/JsonFile.h"

namespace cathlens {
namespace {

namespace fs = std::filesystem;

/// ARCADE names neither runs nor patients, so each frame stands for itself. Its side follows from its segments.
std::vector<CohortRun> arcadeFrames(const fs::path& split) {
    return readJsonFile(split / "annotations" / split.filename() += ".json", 512, [&](const nlohmann::json& coco) {
        std::map<int, Side> sides;
        for (const auto& shape : coco.at("annotations")) {
            if (const int category = shape.at("category_id"); category >= 1 && category < arcadeStenosis) {
                sides[shape.at("image_id")] = sideOf(segmentOfCategory(static_cast<std::uint8_t>(category)));
            }
        }
        std::vector<CohortRun> frames;
        for (const auto& image : coco.at("images")) {
            if (const auto side = sides.find(image.at("id")); side != sides.end()) {
                const std::string id = std::format("ARCADE {} {}", split.filename().string(), side->first);
                const Run run{.file = split / "images" / image.at("file_name").get<std::string>(),
                              .id = id,
                              .modality = CohortFrames::pictureModality,
                              .frameCount = 1};
                frames.push_back({.run = run, .studyUid = id, .patient = id, .side = side->second});
            }
        }
        return frames;
    });
}

RunCohort readArcade(const fs::path& half) {
    RunCohort cohort{.kind = "ARCADE frames", .runs = arcadeFrames(half / "train")};
    for (size_t index = 0; index < cohort.runs.size(); index += 10) {
        cohort.runs[index].part = Part::validation;
    }
    for (CohortRun& frame : arcadeFrames(half / "val")) {
        cohort.runs.emplace_back(std::move(frame)).part = Part::test;
    }
    return cohort;
}

void splitByPatient(std::vector<CohortRun>& runs) {
    std::map<std::string, int> strata;
    for (const CohortRun& entry : runs) {
        // Those with labels are dealt first, so that they reach every part.
        strata[entry.patient] =
            std::min(strata[entry.patient], entry.keyFrame ? -2 : -static_cast<int>(entry.side.has_value()));
    }
    const auto turns = turnsOf(strata);
    for (CohortRun& entry : runs) {
        const size_t turn = turns.at(entry.patient) % 10;
        entry.part = turn < 2 ? std::array{Part::test, Part::validation}.at(turn) : Part::training;
    }
}

RunCohort readListedRuns(const CohortRequest& request, const fs::path& table, const Progress& progress) {
    const CohortFolder files(request, table, progress);
    RunCohort cohort;
    files.report(cohort.faults, cohort.notes);
    std::set<bool> origins;
    for (const Study& study : files.studies()) {
        origins.insert(study.simulated);
        const auto& [uid, patientId, name] = study.identity;
        for (const Run& run : study.runs) {
            const RunLabel* label = files.listed().find(run.file);
            if (label ? label->side && label->keyFrame < run.frameCount : !reasonNotAnalysable(run)) {
                cohort.runs.push_back({run, uid, patientId.empty() ? uid : patientId,
                                       label ? label->side : std::nullopt, label ? label->keyFrame : std::nullopt});
            }
        }
    }
    if (origins.size() > 1) {
        throw InputError(request.folder, "holds both simulated and real studies; keep them in separate cohorts");
    }
    cohort.simulated = origins.contains(true);
    cohort.kind = cohort.simulated ? "simulated runs" : "real runs";
    splitByPatient(cohort.runs);
    return cohort;
}

std::vector<int> framesBetween(int first, int last) {
    std::vector<int> frames(static_cast<size_t>(last - first + 1));
    std::iota(frames.begin(), frames.end(), first);
    return frames;
}

}  // namespace

RunCohort readRunCohort(const CohortRequest& request, const Progress& progress) {
    const fs::path folder = canonicalFolder(request);
    const bool isArcade = !request.labels && fs::exists(folder / "syntax/train");
    const fs::path table = request.labels.value_or(folder / "runs.csv");
    if (!isArcade && !fs::exists(table)) {
        throw request.labels
            ? InputError(table, "no such file")
            : InputError(folder, "holds neither ARCADE's syntax/ nor a runs.csv; name the table with --labels");
    }
    RunCohort cohort = isArcade ? readArcade(folder / "syntax") : readListedRuns(request, table, progress);
    std::vector<CohortRun> unchecked = std::exchange(cohort.runs, {});
    const auto faults = faultsOfReading(unchecked.size(), request, progress, [&](size_t index, FrameSource& source) {
        readFrames(source, unchecked[index].run, framesBetween(0, unchecked[index].run.frameCount - 1));
    });
    for (size_t index = 0; index < faults.size(); ++index) {
        if (const auto& fault = faults[index]) {
            cohort.faults.push_back(*fault);
        } else {
            cohort.runs.push_back(std::move(unchecked[index]));
        }
    }
    refuseFaults(isArcade ? folder : table, cohort.faults, request);
    return cohort;
}

std::vector<int> framesShowingTheSide(const CohortRun& entry) {
    const int last = entry.run.frameCount - 1;
    if (!entry.keyFrame) {
        return framesBetween(0, last);
    }
    const int reach = representativeReach(entry.run);
    return framesBetween(std::max(0, *entry.keyFrame - reach), std::min(last, *entry.keyFrame + reach));
}

}  // namespace cathlens
