#include "analysis/Analyser.h"

#include <algorithm>

#include "analysis/Drafting.h"
#include "analysis/Eligibility.h"
#include "analysis/Planes.h"
#include "analysis/Regression.h"
#include "analysis/Treatment.h"
#include "errors/InputError.h"

namespace cathlens {
namespace {

/// The first objection stands.
void withhold(auto& outcome, const std::optional<Unavailable>& objection) {
    if (objection && std::holds_alternative<Pending>(outcome)) {
        outcome = *objection;
    }
}

void withholdAll(Findings& findings, const Unavailable& objection) {
    withhold(findings.draft, objection);
    withhold(findings.regression, objection);
    withhold(findings.treatment, objection);
}

void settle(auto& outcome, const auto& compute) {
    if (!std::holds_alternative<Pending>(outcome)) {
        return;
    }
    try {
        outcome = compute();
    } catch (const InputError& error) {
        outcome = Unavailable{std::format("A run could not be read: {}.", error.what())};
    }
}

}  // namespace

Analyser::Analyser(const Models& models, FrameSource& frames, Study study)
    : models_(models), frames_(frames), study_(std::move(study)) {}

Findings Analyser::analyse(const Review& review, const Progress& progress, const Listener& onPartial) {
    Findings findings;
    const auto publish = [&] {
        if (onPartial) {
            onPartial(findings);
        }
    };
    withhold(findings.regression, objectionTo(models_.regressor, study_));
    withhold(findings.treatment, objectionTo(models_.treatment, study_));
    withhold(findings.draft, objectionToScoring(review));
    withhold(findings.regression, objectionToScoring(review));
    if (const auto objection = objectionTo(models_.anatomy, study_)) {
        findings.runs.assign(study_.runs.size(), {.reasonNotUsed = "Not analysed"});
        withholdAll(findings, *objection);
        return findings;
    }

    const auto& anatomy = std::get<Installed<AnatomyModel>>(models_.anatomy);
    for (size_t index = 0; index < study_.runs.size(); ++index) {
        progress.report({"Analysing", static_cast<int>(index), static_cast<int>(study_.runs.size())});
        publish();
        findings.runs.push_back(examine(index, anatomy.model, review, progress));
    }
    if (std::ranges::none_of(findings.runs, &RunFindings::isUsed)) {
        withholdAll(findings, {"No run shows a coronary artery that can be used."});
    }
    settle(findings.draft, [&] {
        Draft draft = draftFrom(lesionsOf(findings.runs), study_, findings.runs, review);
        draft.source = anatomy.source();
        return draft;
    });
    publish();
    settle(findings.treatment, [&] {
        return voteOnTreatment(std::get<Installed<TreatmentModel>>(models_.treatment), study_, frames_,
                               withHeaderValues(review.clinical, study_), findings.runs, progress);
    });
    publish();
    settle(findings.regression, [&] {
        return regress(std::get<Installed<Regressor>>(models_.regressor), study_, frames_, findings.runs, progress);
    });
    return findings;
}

RunFindings Analyser::examine(size_t index, const AnatomyModel& model, const Review& review, const Progress& progress) {
    if (const auto reason = reasonNotAnalysable(study_.runs[index])) {
        return {.reasonNotUsed = reason};
    }
    try {
        const RunSurvey& survey = surveyOfRun(index, model, progress);
        const auto chosenSide = review.choiceFor(study_.runs[index].id).side;
        const auto side = chosenSide ? chosenSide : survey.side;
        RunFindings findings{.side = side,
                             .confidence = side == survey.side ? survey.confidence : std::nullopt,
                             .reasonNotUsed = reasonNotUsed(study_, index, survey, review),
                             .keyFrame = side ? std::optional(survey.keyFrame) : std::nullopt,
                             .modelSide = survey.side,
                             .sideHeat = survey.sideHeat};
        if (side && findings.isUsed() && !lesions_.contains({index, *side})) {
            lesions_[{index, *side}] = measure(index, *side, model, progress);
        }
        return findings;
    } catch (const InputError& error) {
        return {.reasonNotUsed = std::format("Cannot be read: {}", error.what()), .unreadable = true};
    }
}

const RunSurvey& Analyser::surveyOfRun(size_t index, const AnatomyModel& model, const Progress& progress) {
    if (!surveys_.contains(index)) {
        surveys_[index] = surveyRun(model, frames_, study_.runs[index], progress);
    }
    return surveys_.at(index);
}

std::vector<DraftLesion> Analyser::measure(size_t index, Side side, const AnatomyModel& model,
                                           const Progress& progress) {
    const Run& run = study_.runs[index];
    const auto& frames = surveys_.at(index).framesToMeasure;
    std::vector<Sighting> sightings;
    for (const int frame : frames) {
        progress.throwIfCancelled();
        const FrameAnatomy anatomy = outlineFrame(model, analysisPicture(frames_, run, frame), side);
        for (const FrameLesion& lesion : findLesions(anatomy, run.scale)) {
            sightings.push_back({index, frame, lesion});
        }
    }
    return persistentLesions(sightings, frames.size());
}

std::vector<DraftLesion> Analyser::lesionsOf(const std::vector<RunFindings>& runs) const {
    std::vector<DraftLesion> all;
    for (const auto& [view, lesions] : lesions_) {
        if (runs[view.first].isUsedFor(view.second)) {
            all.insert(all.end(), lesions.begin(), lesions.end());
        }
    }
    return mergedAcrossViews(all);
}

}  // namespace cathlens
