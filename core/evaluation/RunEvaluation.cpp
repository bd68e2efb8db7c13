#include "evaluation/RunEvaluation.h"

#include <chrono>

#include "analysis/Eligibility.h"
#include "analysis/FrameStacks.h"
#include "analysis/KeyFrameSelection.h"
#include "analysis/Planes.h"
#include "statistics/Spread.h"

namespace cathlens {
namespace {

struct ScoredFrames {
    std::vector<ScoredCase> cases;

    [[nodiscard]] Json report() const {
        std::vector<bool> answers;
        std::ranges::transform(cases, std::back_inserter(answers),
                               [](const ScoredCase& frame) { return frame.score > 0.5; });
        Json figures{{"frames", cases.size()}};
        figures.update(classificationOf(cases, answers));
        return figures;
    }
};

/// Gives `use` the survey of each cine run, and reports how many there were and how long one took.
Json surveyAll(TestRuns runs, const Progress& progress, const std::function<RunSurvey(const Run&)>& survey,
               const std::function<void(const CohortRun&, const RunSurvey&)>& use) {
    const auto start = std::chrono::steady_clock::now();
    int count = 0;
    for (const CohortRun* entry : runs) {
        if (!reasonNotAnalysable(entry->run)) {
            progress.report({"Testing runs", count++, static_cast<int>(runs.size())});
            use(*entry, survey(entry->run));
        }
    }
    const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
    return {{"runs", count}, {"seconds_per_run", count > 0 ? Json(taken.count() / count) : Json()}};
}

Json sidesByFrame(TestRuns runs, const Progress& progress,
                  const std::function<double(const Run&, int)>& rightProbability) {
    ScoredFrames scored;
    int done = 0;
    for (const CohortRun* entry : runs) {
        progress.report({"Testing frames", done++, static_cast<int>(runs.size())});
        for (const int frame : framesShowingTheSide(*entry)) {
            scored.cases.push_back({rightProbability(entry->run, frame), entry->side == Side::right});
        }
    }
    return scored.report();
}

Json keyFramesOf(TestRuns runs, const Progress& progress, const std::function<RunSurvey(const Run&)>& survey) {
    ScoredFrames scored;
    std::vector<double> distances;
    int near = 0;
    const Json timing = surveyAll(runs, progress, survey, [&](const CohortRun& entry, const RunSurvey& found) {
        const int keyFrame = entry.keyFrame.value_or(0);
        for (const auto [frame, representative] : frameLabelsOf(entry.run, keyFrame)) {
            scored.cases.push_back({found.quality.at(static_cast<size_t>(frame)), representative});
        }
        distances.push_back(std::abs(found.keyFrame - keyFrame));
        near += distances.back() <= representativeReach(entry.run) ? 1 : 0;
    });
    Json figures = scored.report();
    figures.update(timing);
    figures.update(
        {{"key_frames_near", near}, {"mean_frames_off", distances.empty() ? Json() : Json(spreadOf(distances).mean)}});
    return figures;
}

}  // namespace

Json evaluateFilterByFrame(const Classifier& filter, TestRuns runs, FrameSource& frames, const Progress& progress) {
    return sidesByFrame(runs, progress, [&](const Run& run, int frame) {
        return classifyFrame(filter, frames, run, frame).probability;
    });
}

Json evaluateFilter(const Surveyors& surveyors, TestRuns runs, FrameSource& frames, const Progress& progress) {
    const auto byAnatomy = [&](const Run& run, int frame) {
        return surveyors.anatomy.glance(planeOf(analysisPicture(frames, run, frame))).rightProbability;
    };
    Json figures = surveyors.filter ? evaluateFilterByFrame(surveyors.filter->classifier, runs, frames, progress)
                                    : sidesByFrame(runs, progress, byAnatomy);
    int sidesRight = 0;
    int passed = 0;
    int passedWrong = 0;
    const auto count = [&](const CohortRun& entry, const RunSurvey& found) {
        sidesRight += found.side == entry.side ? 1 : 0;
        passed += found.fault ? 0 : 1;
        passedWrong += !found.fault && found.side != entry.side ? 1 : 0;
    };
    figures.update(
        surveyAll(runs, progress, [&](const Run& run) { return surveyRun(surveyors, frames, run, progress); }, count));
    figures.update({{"sides_right", sidesRight}, {"passed", passed}, {"passed_with_wrong_side", passedWrong}});
    return figures;
}

Json evaluateSelector(const SelectorModel& selector, TestRuns runs, FrameSource& frames, const Progress& progress) {
    return keyFramesOf(runs, progress, [&](const Run& run) {
        RunSurvey survey;
        applySelector(survey, selector, frames, run, progress);
        return survey;
    });
}

Json evaluateSelector(const AnatomyModel& anatomy, TestRuns runs, FrameSource& frames, const Progress& progress) {
    return keyFramesOf(runs, progress, [&](const Run& run) { return surveyRun({anatomy}, frames, run, progress); });
}

}  // namespace cathlens
