#include "Locations.h"
#include "cohorts/CohortFrames.h"
#include "commands/Cohorts.h"
#include "commands/Evaluate.h"
#include "evaluation/RunEvaluation.h"
#include "packs/SeenStudies.h"

namespace cathlens {
namespace {

/// The labelled runs of the patients that no pack has seen. Of ARCADE, only the validation split.
std::vector<const CohortRun*> testRuns(const RunCohort& cohort, std::span<const Pack> packs, bool ofFilters) {
    std::set<std::string> seenPatients;
    for (const Pack& pack : packs) {
        const SeenStudies seen(pack.folder);
        for (const CohortRun& entry : cohort.runs) {
            const bool ofArcadesTraining =
                entry.run.modality == CohortFrames::pictureModality && entry.part != Part::test;
            if (ofArcadesTraining || seen.contains(entry.studyUid)) {
                seenPatients.insert(entry.patient);
            }
        }
    }
    std::vector<const CohortRun*> runs;
    for (const CohortRun& entry : cohort.runs) {
        if (!seenPatients.contains(entry.patient) &&
            (ofFilters ? entry.side.has_value() : entry.keyFrame.has_value())) {
            runs.push_back(&entry);
        }
    }
    if (runs.empty()) {
        throw InputError(
            std::format("The cohort has no run with a {} that no pack has seen.", ofFilters ? "side" : "key frame"));
    }
    return runs;
}

/// The pack itself if it is one, and otherwise the one in use.
AnatomyModel anatomyFor(const Pack& pack, Device device) {
    Slot<AnatomyModel> slot = loadAnatomy({packLibraries(), {pack.folder}, device});
    if (const auto* missing = std::get_if<Unavailable>(&slot)) {
        throw InputError(missing->reason);
    }
    return std::get<Installed<AnatomyModel>>(std::move(slot)).model;
}

Json figuresOf(const Pack& pack, bool ofFilters, TestRuns runs, Device device) {
    CohortFrames frames(decoderProgram());
    if (std::holds_alternative<SelectorArchitecture>(pack.manifest.architecture)) {
        return evaluateSelector(loadClassifier<SelectorArchitecture>(pack, device), runs, frames, terminalProgress());
    }
    const AnatomyModel anatomy = anatomyFor(pack, device);
    if (std::holds_alternative<FilterArchitecture>(pack.manifest.architecture)) {
        const FilterModel filter = loadClassifier<FilterArchitecture>(pack, device);
        return evaluateFilter({anatomy, &filter}, runs, frames, terminalProgress());
    }
    return ofFilters ? evaluateFilter({anatomy}, runs, frames, terminalProgress())
                     : evaluateSelector(anatomy, runs, frames, terminalProgress());
}

}  // namespace

Json evaluateRunPacks(const EvaluateOptions& options, std::span<const Pack> packs, Device device) {
    const bool ofFilters = std::holds_alternative<FilterArchitecture>(packs.front().manifest.architecture);
    const RunCohort cohort = openRunCohort(options.cohort);
    const auto runs = testRuns(cohort, packs, ofFilters);
    Json evaluation{{"task", taskOf(packs.front().manifest.architecture)},
                    {"tested_on", std::format("{} {}", runs.size(), cohort.kind)},
                    {"simulated", cohort.simulated},
                    {"methods", Json::array()}};
    for (const Pack& pack : packs) {
        Json method{{"name", pack.manifest.name}, {"trained_on", nameOf(pack.manifest.trainedOn)}};
        method.update(figuresOf(pack, ofFilters, runs, device));
        evaluation["methods"].push_back(method);
    }
    return evaluation;
}

}  // namespace cathlens
