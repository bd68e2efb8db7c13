#include "cohorts/CohortFolder.h"

#include <set>

#include "analysis/Eligibility.h"
#include "analysis/Wording.h"
#include "cohorts/CohortChecks.h"
#include "packs/Checksum.h"

namespace cathlens {
namespace {

namespace fs = std::filesystem;

/// The simulator's masks are many, and none is a study.
std::vector<fs::path> pathsToSearch(const fs::path& folder) {
    const std::set<fs::path> children{fs::directory_iterator(folder), fs::directory_iterator()};
    std::vector paths(children.begin(), children.end());
    std::erase(paths, folder / "truth");
    return paths;
}

/// A cohort is of DICOM runs, and a run that is only partly there must not be learnt from.
FoundStudies soundDicomIn(FoundStudies found) {
    for (Study& study : found.studies) {
        std::erase_if(study.runs, [&](const Run& run) {
            const bool isDicom = run.format == FileFormat::dicom;
            if (!isDicom || !run.damage.empty()) {
                found.skipped.push_back({run.file, isDicom ? run.damage : std::string(foreignFile)});
            }
            return !isDicom || !run.damage.empty();
        });
    }
    std::erase_if(found.studies, [](const Study& study) { return study.runs.empty(); });
    return found;
}

/// So that choosing another pack outdates what was remembered.
template <typename Model>
std::string markOf(const std::optional<Slot<Model>>& slot) {
    const auto* pack = slot ? std::get_if<Installed<Model>>(&*slot) : nullptr;
    return pack ? pack->manifest.name + pack->manifest.trainingData + pack->manifest.accuracy : "";
}

}  // namespace

CohortFolder::CohortFolder(const CohortRequest& request, const fs::path& runTable, const Progress& progress)
    : request_(request),
      runTable_(runTable),
      listed_(runTable, canonicalFolder(request)),
      surveyed_(request.foundSides.value_or(""), canonicalFolder(request)),
      decoder_(request.decoderProgram),
      found_(soundDicomIn(findStudies(pathsToSearch(canonicalFolder(request)), decoder_, progress))) {}

void CohortFolder::report(std::vector<std::string>& faults, std::vector<std::string>& notes) const {
    std::map<int, std::string> faultOfLine;
    for (const RunLabel& label : listed_.labels()) {
        if (label.side) {
            faultOfLine[label.line] = "no such file";
        }
    }
    for (const Study& study : found_.studies) {
        for (const Run& run : study.runs) {
            if (const RunLabel* label = listed_.find(run.file); label && label->keyFrame >= run.frameCount) {
                faultOfLine[label->line] = std::format("its key frame is beyond the run's {} frames", run.frameCount);
            } else if (label) {
                faultOfLine.erase(label->line);
            }
        }
    }
    size_t unreadable = 0;
    for (const auto& [file, reason] : found_.skipped) {
        if (const RunLabel* label = listed_.find(file); label && label->side) {
            faultOfLine[label->line] = reason;
        } else if (!label && reason != foreignFile) {
            ++unreadable;
        }
    }
    for (const auto& [line, reason] : faultOfLine) {
        faults.push_back(std::format("{} line {}: {}", runTable_.filename().string(), line, reason));
    }
    if (unreadable > 0) {
        notes.push_back(
            std::format("DICOM files that hold no readable run: {}. \"cathlens inspect\" says why.", unreadable));
    }
}

void CohortFolder::reportSources(std::vector<std::string>& notes) const {
    if (sources_) {
        notes.push_back(sentenceOn(*sources_));
    }
}

std::optional<Side> CohortFolder::sideOf(const Study& study, const Run& run) {
    const RunLabel* label = listed_.find(run.file);
    return label ? label->side : survey(study, run).side;
}

std::optional<int> CohortFolder::keyFrameOf(const Study& study, const Run& run) {
    const RunLabel* label = listed_.find(run.file);
    if (label && (!label->side || label->keyFrame >= run.frameCount)) {
        return std::nullopt;
    }
    return label && label->keyFrame ? label->keyFrame : survey(study, run).keyFrame;
}

RunLabel CohortFolder::survey(const Study& study, const Run& run) {
    const RunModels& models = models_ ? *models_ : models_.emplace(loadRunModels(request_.models));
    RunLabel label{.file = run.file,
                   .digest = sha256(run.id + markOf(models.filter) + markOf(models.selector)).substr(0, 16)};
    if (const RunLabel* earlier = surveyed_.find(run.file); earlier && earlier->digest == label.digest) {
        return *earlier;
    }
    if (reasonNotAnalysable(run)) {
        return label;
    }
    if (const auto objection = objectionTo(models.anatomy, study)) {
        throw std::runtime_error("The runs' sides cannot be found; list them in runs.csv. " + objection->reason);
    }
    try {
        const Surveyors surveyors = surveyorsFor(models, study);
        sources_ = surveyors.sources;
        const RunSurvey survey = surveyRun(surveyors, decoder_, run, {});
        label.side = survey.fault ? std::nullopt : survey.side;
        label.keyFrame = survey.keyFrame;
    } catch (const InputError& error) {
        throw InputError(run.file.filename(), error.what());
    }
    surveyed_.add(label);
    if (request_.foundSides) {
        surveyed_.save(*request_.foundSides);
    }
    return label;
}

fs::path labelTableOf(const CohortRequest& request) {
    if (request.labels) {
        return *request.labels;
    }
    for (const char* name : {"labels.csv", "labels.xlsx"}) {
        if (fs::exists(canonicalFolder(request) / name)) {
            return canonicalFolder(request) / name;
        }
    }
    throw InputError(request.folder,
                     "holds no labels.csv, labels.xlsx or CardioSyntax's all.json; name the table with --labels");
}

}  // namespace cathlens
