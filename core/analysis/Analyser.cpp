#include "analysis/Analyser.h"

#include <algorithm>

#include "analysis/Drafting.h"
#include "analysis/Eligibility.h"
#include "analysis/Planes.h"
#include "analysis/Treatment.h"
#include "errors/InputError.h"
#include "networks/Cores.h"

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
        outcome = Unavailable{.reason = std::format("A run could not be read: {}.", error.what()), .mayPass = true};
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

    const Surveyors surveyors = surveyorsFor(models_, study_);
    findings.runSources = surveyors.sources;
    for (size_t index = 0; index < study_.runs.size(); ++index) {
        progress.report({"Analysing", static_cast<int>(index), static_cast<int>(study_.runs.size())});
        publish();
        findings.runs.push_back(examine(index, surveyors, review, progress));
    }
    if (std::ranges::none_of(findings.runs, &RunFindings::isUsed)) {
        withholdAll(findings, {"No run shows a coronary artery that can be used."});
    }
    settle(findings.draft, [&] {
        Draft draft = draftFrom(lesionsOf(findings.runs), study_, findings.runs, review);
        draft.source = std::get<Installed<AnatomyModel>>(models_.anatomy).source();
        return draft;
    });
    publish();
    settle(findings.treatment, [&] {
        findings.ballot = ballotOf(findings.runs, progress);
        return castVotes(*findings.ballot, withHeaderValues(review.clinical, study_));
    });
    publish();
    settle(findings.regression, [&] {
        return regress(std::get<Installed<Regressor>>(models_.regressor), study_, frames_, findings.runs, clipLooks_,
                       progress);
    });
    return findings;
}

RunFindings Analyser::examine(size_t index, const Surveyors& surveyors, const Review& review,
                              const Progress& progress) {
    const Run& run = study_.runs[index];
    if (const auto reason = reasonNotAnalysable(run)) {
        return {.reasonNotUsed = reason, .unreadable = !run.damage.empty()};
    }
    try {
        if (!surveys_.contains(index)) {
            surveys_[index] = surveyRun(surveyors, frames_, run, progress);
        }
        RunSurvey survey = surveys_.at(index);
        const RunChoice choice = review.choiceFor(run.id);
        if (choice.keyFrame) {
            survey.chooseKeyFrame(std::clamp(*choice.keyFrame, 0, run.frameCount - 1));
        }
        const auto side = choice.side ? choice.side : survey.credibleSide();
        RunFindings findings{
            .side = side,
            .confidence = side == survey.side ? survey.confidence : std::nullopt,
            .reasonNotUsed = reasonNotUsed(study_, index, survey, review),
            .keyFrame = side || survey.side || choice.keyFrame ? std::optional(survey.keyFrame) : std::nullopt,
            .quality = survey.quality,
            .modelSide = survey.side,
            .sideHeat = survey.sideHeat};
        if (side && findings.isUsed()) {
            const View view{index, *side, survey.keyFrame};
            if (!measured_.contains(view)) {
                measured_[view] = measure(index, *side, survey.framesToMeasure, surveyors.anatomy, progress);
            }
            findings.segments = measured_.at(view).segments;
        }
        return findings;
    } catch (const InputError& error) {
        return {.reasonNotUsed = std::format("Cannot be read: {}", error.what()), .unreadable = true};
    }
}

Analyser::Measured Analyser::measure(size_t index, Side side, const std::vector<int>& frames, const AnatomyModel& model,
                                     const Progress& progress) {
    const Run& run = study_.runs[index];
    std::vector<std::pair<std::vector<NamedStretch>, std::vector<FrameLesion>>> byFrame(frames.size());
    shareAmongCores(frames.size(), [&](size_t turn) {
        progress.throwIfCancelled();
        const FrameTree tree(model, analysisPicture(frames_, run, frames[turn]), side, run.pixelWidth);
        byFrame[turn] = {tree.namedStretches(), findLesions(tree, run.scale)};
    });
    Measured measured;
    std::vector<Sighting> sightings;
    for (size_t turn = 0; turn < frames.size(); ++turn) {
        measured.segments[frames[turn]] = byFrame[turn].first;
        for (const FrameLesion& lesion : byFrame[turn].second) {
            sightings.push_back({index, frames[turn], lesion});
        }
    }
    measured.lesions = persistentLesions(sightings, frames.size());
    return measured;
}

std::vector<DraftLesion> Analyser::lesionsOf(const std::vector<RunFindings>& runs) const {
    std::vector<DraftLesion> all;
    for (const auto& [view, measured] : measured_) {
        if (const auto [run, side, keyFrame] = view; runs[run].isUsedFor(side) && runs[run].keyFrame == keyFrame) {
            all.insert(all.end(), measured.lesions.begin(), measured.lesions.end());
        }
    }
    return mergedAcrossViews(all);
}

std::shared_ptr<const Ballot> Analyser::ballotOf(const std::vector<RunFindings>& runs, const Progress& progress) {
    auto ballot = std::make_shared<Ballot>(std::get<Installed<TreatmentModel>>(models_.treatment));
    for (size_t index = 0; index < runs.size(); ++index) {
        if (const auto keyFrame = runs[index].keyFrame; keyFrame && runs[index].isUsed()) {
            progress.report({"Predicting the treatment", static_cast<int>(index), static_cast<int>(runs.size())});
            auto& look = looks_[{index, *keyFrame}];
            if (!look) {
                look = lookAtRun(ballot->pack.model, frames_, study_.runs[index], *keyFrame);
            }
            ballot->views.push_back({index, *keyFrame, look});
        }
    }
    return ballot;
}

}  // namespace cathlens
