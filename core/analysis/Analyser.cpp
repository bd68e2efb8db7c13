#include "analysis/Analyser.h"

#include <algorithm>

#include "analysis/Drafting.h"
#include "analysis/Eligibility.h"
#include "analysis/Treatment.h"
#include "errors/InputError.h"
#include "language/Translation.h"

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
        outcome = Unavailable{.reason = translated("A run could not be read: {}.", error.what()), .mayPass = true};
    }
}

RunFindings unreadableRun(std::string_view cause) {
    return {.reasonNotUsed = translated("Cannot be read: {}", cause), .unreadable = true};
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
        findings.runs.assign(study_.runs.size(), {.reasonNotUsed = translated("Not analysed")});
        withholdAll(findings, *objection);
        return findings;
    }

    const Surveyors surveyors = surveyorsFor(models_, study_);
    findings.runSources = surveyors.sources;
    for (size_t index = 0; index < study_.runs.size(); ++index) {
        progress.report({translated("Analysing"), static_cast<int>(index), static_cast<int>(study_.runs.size())});
        publish();
        findings.runs.push_back(examine(index, surveyors, review, progress));
    }
    publish();
    if (std::holds_alternative<Pending>(findings.regression)) {
        startOnGpu(std::get<Installed<Regressor>>(models_.regressor).model, study_, frames_, findings.runs, clipLooks_,
                   progress);
    }
    measure(findings.runs, surveyors.anatomy, review, progress);
    if (std::ranges::none_of(findings.runs, &RunFindings::isUsed)) {
        withholdAll(findings, {translated("No run shows a coronary artery that can be used.")});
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
    } catch (const InputError& error) {
        return unreadableRun(error.what());
    }
    const RunSurvey survey = correctedSurvey(index, review);
    const RunChoice choice = review.choiceFor(run.id);
    const auto side = choice.side ? choice.side : survey.credibleSide();
    return {.side = side,
            .confidence = side == survey.side ? survey.confidence : std::nullopt,
            .reasonNotUsed = reasonNotUsed(study_, index, survey, review),
            .keyFrame = side || survey.side || choice.keyFrame ? std::optional(survey.keyFrame) : std::nullopt,
            .quality = survey.quality,
            .modelSide = survey.side,
            .sideHeat = survey.sideHeat};
}

RunSurvey Analyser::correctedSurvey(size_t index, const Review& review) const {
    RunSurvey survey = surveys_.at(index);
    if (const auto keyFrame = review.choiceFor(study_.runs[index].id).keyFrame) {
        survey.chooseKeyFrame(std::clamp(*keyFrame, 0, study_.runs[index].frameCount - 1));
    }
    return survey;
}

void Analyser::measure(std::vector<RunFindings>& runs, const AnatomyModel& model, const Review& review,
                       const Progress& progress) {
    std::vector<RunToMeasure> wanted;
    std::vector<View> views;
    for (size_t index = 0; index < runs.size(); ++index) {
        if (const auto side = runs[index].side; side && runs[index].isUsed()) {
            const RunSurvey survey = correctedSurvey(index, review);
            if (const View view{index, *side, survey.keyFrame}; measured_.contains(view)) {
                runs[index].segments = measured_.at(view).segments;
            } else {
                wanted.push_back({index, *side, survey.framesToMeasure});
                views.push_back(view);
            }
        }
    }
    progress.report({translated("Measuring the vessels")});
    for (size_t turn = 0; const MeasuredRun& measured : measureRuns(model, study_, wanted, frames_, progress)) {
        RunFindings& run = runs[wanted[turn].index];
        if (measured.failure) {
            run = unreadableRun(*measured.failure);
        } else {
            run.segments = measured.segments;
            measured_[views[turn]] = measured;
        }
        ++turn;
    }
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
            progress.report(
                {translated("Predicting the treatment"), static_cast<int>(index), static_cast<int>(runs.size())});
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
