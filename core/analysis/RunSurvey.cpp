#include "analysis/RunSurvey.h"

#include <algorithm>
#include <format>
#include <numeric>

#include "analysis/FrameAnatomy.h"
#include "analysis/Planes.h"

namespace cathlens {
namespace {

/// The treatment paper's threshold.
constexpr double leastConfidence = 0.95;
/// Of the fullest frame's artery.
constexpr double measurableShare = 0.7;
/// Of the frame. About 95% of ARCADE's frames show a tree of the second size or more.
constexpr double shareOfStump = 0.01;
constexpr double shareOfTree = 0.02;
constexpr size_t mostFramesToMeasure = 9;

/// Smoothed over neighbours, so that one frame's error cannot make it the key frame.
std::vector<double> fillingOf(std::span<const FrameGlance> glances) {
    std::vector<double> filling;
    for (size_t frame = 0; frame < glances.size(); ++frame) {
        const float before = glances[frame == 0 ? 0 : frame - 1].lumenShare;
        const float after = glances[std::min(frame + 1, glances.size() - 1)].lumenShare;
        filling.push_back((before + 2 * glances[frame].lumenShare + after) / 4);
    }
    return filling;
}

/// A balloon or a catheter is as large as the stump of an artery, but it is there all along, where contrast comes and
/// goes.
bool anArteryFills(std::vector<double> filling) {
    std::ranges::sort(filling);
    const double nearlyEmptiest = filling[filling.size() / 10];
    return filling.back() >= shareOfTree || filling.back() >= std::max(shareOfStump, 3 * nearlyEmptiest);
}

/// Fullest first.
std::vector<int> filledFrames(const std::vector<double>& filling, double share) {
    const auto fillingAt = [&](int frame) { return filling[static_cast<size_t>(frame)]; };
    std::vector<int> frames(filling.size());
    std::iota(frames.begin(), frames.end(), 0);
    std::ranges::stable_sort(frames, std::greater(), fillingAt);
    const auto filled =
        std::ranges::count_if(frames, [&](int frame) { return fillingAt(frame) >= share * fillingAt(frames.front()); });
    frames.resize(std::min(frames.size(), std::max<size_t>(static_cast<size_t>(filled), fewestFramesToMeasure)));
    return frames;
}

/// From the fuller half, spread out in time, since neighbouring frames share their overlaps and their errors.
std::vector<int> framesToMeasure(std::vector<int> fullestFirst) {
    fullestFirst.resize(std::min(fullestFirst.size(), std::max(mostFramesToMeasure, fullestFirst.size() / 2)));
    std::ranges::sort(fullestFirst);
    const size_t count = std::min(fullestFirst.size(), mostFramesToMeasure);
    std::vector<int> frames(count);
    for (size_t taken = 0; taken < count; ++taken) {
        frames[taken] = fullestFirst[taken * fullestFirst.size() / count];
    }
    return frames;
}

/// A frame with no heat map was not looked at.
struct SideEvidence {
    double rightProbability = 0;
    HeatPlane forLeft;
    HeatPlane forRight;
};

void judgeSide(RunSurvey& survey, std::span<const SideEvidence> byFrame, const std::vector<int>& filled) {
    double right = 0;
    for (const int frame : filled) {
        right += byFrame[static_cast<size_t>(frame)].rightProbability / static_cast<double>(filled.size());
    }
    const double confidence = std::max(right, 1 - right);
    survey.side = likelierSide(right);
    survey.confidence = confidence;
    survey.fault.reset();
    if (confidence < leastConfidence) {
        survey.fault = std::format("Artery unclear: {}% sure, {:.0f}% needed", static_cast<int>(100 * confidence),
                                   100 * leastConfidence);
    }
    survey.sideHeat.clear();
    for (const SideEvidence& frame : byFrame) {
        const HeatPlane& heat = survey.side == Side::right ? frame.forRight : frame.forLeft;
        survey.sideHeat.push_back(heat.values.empty() ? cv::Mat1f() : imageOf(heat));
    }
    scaleToCommonPeak(survey.sideHeat);
}

}  // namespace

void RunSurvey::chooseKeyFrame(int frame) {
    keyFrame = frame;
    if (!framesToMeasure.empty()) {
        *std::ranges::min_element(framesToMeasure, {}, [&](int other) { return std::abs(other - frame); }) = frame;
    }
}

RunSurvey surveyRun(const Surveyors& surveyors, FrameSource& frames, const Run& run, const Progress& progress) {
    std::vector<FrameGlance> glances;
    for (int frame = 0; frame < run.frameCount; ++frame) {
        progress.throwIfCancelled();
        glances.push_back(surveyors.anatomy.glance(planeOf(analysisPicture(frames, run, frame))));
    }
    RunSurvey survey = surveyOf(glances, surveyors.anatomy.architecture().filterShare);
    if (surveyors.selector) {
        applySelector(survey, *surveyors.selector, frames, run, progress);
    }
    if (surveyors.filter) {
        applyFilter(survey, *surveyors.filter, frames, run, progress);
    }
    return survey;
}

void applySelector(RunSurvey& survey, const SelectorModel& selector, FrameSource& frames, const Run& run,
                   const Progress& progress) {
    std::vector<double> logOdds;
    survey.quality.clear();
    for (int frame = 0; frame < run.frameCount; ++frame) {
        progress.throwIfCancelled();
        const Verdict verdict = classifyFrame(selector.classifier, frames, run, frame);
        survey.quality.push_back(verdict.probability);
        logOdds.push_back(verdict.logOdds);
    }
    survey.chooseKeyFrame(static_cast<int>(std::ranges::max_element(logOdds) - logOdds.begin()));
}

void applyFilter(RunSurvey& survey, const FilterModel& filter, FrameSource& frames, const Run& run,
                 const Progress& progress) {
    if (!survey.side) {
        return;
    }
    const std::vector<int> filled = filledFrames(survey.quality, filter.architecture.filterShare);
    std::vector<SideEvidence> byFrame(survey.quality.size());
    for (const int frame : filled) {
        progress.throwIfCancelled();
        const Verdict verdict = classifyFrame(filter.classifier, frames, run, frame);
        byFrame[static_cast<size_t>(frame)] = {verdict.probability, verdict.evidence[0], verdict.evidence[1]};
    }
    judgeSide(survey, byFrame, filled);
}

Verdict classifyFrame(const Classifier& classifier, FrameSource& frames, const Run& run, int frame) {
    const Clip alone{planeOf(analysisPicture(frames, run, frame))};
    return classifier.decide(*classifier.look({&alone, 1}));
}

RunSurvey surveyOf(std::span<const FrameGlance> glances, double filterShare) {
    const auto filling = fillingOf(glances);
    const auto filled = filledFrames(filling, filterShare);
    RunSurvey survey{.framesToMeasure = framesToMeasure(filledFrames(filling, measurableShare))};
    survey.chooseKeyFrame(filled.front());
    // Never against less than a stump, or a run with no artery would look good.
    const double fullest = std::max(shareOfStump, std::ranges::max(filling));
    std::ranges::transform(filling, std::back_inserter(survey.quality), [&](double share) { return share / fullest; });
    if (!anArteryFills(filling)) {
        survey.fault = "No coronary artery fills with contrast";
        return survey;
    }
    std::vector<SideEvidence> byFrame;
    for (const FrameGlance& glance : glances) {
        byFrame.push_back({glance.rightProbability, glance.evidenceForLeft, glance.evidenceForRight});
    }
    judgeSide(survey, byFrame, filled);
    return survey;
}

}  // namespace cathlens
