#include "analysis/RunSurvey.h"

#include <algorithm>
#include <numeric>

#include "analysis/FrameAnatomy.h"
#include "analysis/KeyFrameSelection.h"
#include "analysis/Planes.h"
#include "language/Translation.h"

namespace cathlens {
namespace {

/// The treatment paper's threshold.
constexpr double leastConfidence = 0.95;
/// Of the fullest frame's artery.
constexpr double measurableShare = 0.7;
/// Of the frame. About 95% of ARCADE's frames show a tree of the second size or more.
constexpr double shareOfStump = 0.01;
constexpr double shareOfTree = 0.02;
/// An even number, so that no core of two waits for the other.
constexpr size_t mostFramesToMeasure = 8;
/// An artery stays full for a second or more, so 7.5 glances a second miss nothing.
constexpr double millisecondsBetweenGlances = 140;
constexpr double fewestGlances = 8;

/// Counted back from the last, so that frames before the contrast do not change which are chosen.
std::vector<int> framesToGlanceAt(const Run& run) {
    const double duration = run.frameTimesMs.empty() ? 0 : run.frameTimesMs.back();
    const double framesBetween = duration > 0 ? millisecondsBetweenGlances * (run.frameCount - 1) / duration : 1;
    const int stride = std::max(1, static_cast<int>(std::min(framesBetween, run.frameCount / fewestGlances)));
    std::vector<int> frames;
    for (int frame = (run.frameCount - 1) % stride; frame < run.frameCount; frame += stride) {
        frames.push_back(frame);
    }
    return frames;
}

/// From a survey of the glanced frames alone. Those between get interpolated quality, and the nearer heat map.
RunSurvey spreadOverRun(const RunSurvey& ofGlances, const std::vector<int>& glanced) {
    RunSurvey survey = ofGlances;
    const auto frameOf = [&](int glance) { return glanced[static_cast<size_t>(glance)]; };
    survey.keyFrame = frameOf(ofGlances.keyFrame);
    std::ranges::transform(ofGlances.framesToMeasure, survey.framesToMeasure.begin(), frameOf);
    survey.quality.clear();
    survey.sideHeat.clear();
    for (size_t next = 0; next < glanced.size(); ++next) {
        const size_t last = next - std::min<size_t>(next, 1);
        const int stride = std::max(1, glanced[next] - glanced[last]);
        while (std::ssize(survey.quality) <= glanced[next]) {
            const double back = static_cast<double>(glanced[next] - std::ssize(survey.quality)) / stride;
            survey.quality.push_back(std::lerp(ofGlances.quality[next], ofGlances.quality[last], back));
            if (survey.side) {
                survey.sideHeat.push_back(ofGlances.sideHeat[back > 0.5 ? last : next]);
            }
        }
    }
    return survey;
}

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
        survey.fault = translated("Artery unclear: {}% sure, {:.0f}% needed", static_cast<int>(100 * confidence),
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
    const std::vector<int> glanced = framesToGlanceAt(run);
    const auto glances = surveyors.anatomy.glance(glanced.size(), [&](size_t glance) {
        progress.throwIfCancelled();
        // A run with a damaged frame is left out here, before it can fail a model that takes every frame.
        for (int frame = glance == 0 ? 0 : glanced[glance - 1] + 1; frame < glanced[glance]; ++frame) {
            frames.frame(run, frame);
        }
        return planeOf(analysisPicture(frames, run, glanced[glance]));
    });
    RunSurvey survey = spreadOverRun(surveyOf(glances, surveyors.anatomy.architecture().filterShare), glanced);
    if (surveyors.selector) {
        applySelector(survey, *surveyors.selector, frames, run, progress);
    }
    if (surveyors.filter) {
        applyFilter(survey, *surveyors.filter, frames, run, progress);
    }
    return survey;
}

void applyFilter(RunSurvey& survey, const FilterModel& filter, FrameSource& frames, const Run& run,
                 const Progress& progress) {
    if (!survey.side) {
        return;
    }
    const std::vector<int> filled = filledFrames(survey.quality, filter.architecture.filterShare);
    const auto verdicts =
        classifyFrames(filter.classifier, frames, run, filled, Classifier::Evidence::wanted, progress);
    std::vector<SideEvidence> byFrame(survey.quality.size());
    for (size_t turn = 0; turn < filled.size(); ++turn) {
        const Verdict& verdict = verdicts[turn];
        byFrame[static_cast<size_t>(filled[turn])] = {verdict.probability, verdict.evidence[0], verdict.evidence[1]};
    }
    judgeSide(survey, byFrame, filled);
}

std::vector<Verdict> classifyFrames(const Classifier& classifier, FrameSource& frames, const Run& run,
                                    const std::vector<int>& which, Classifier::Evidence evidence,
                                    const Progress& progress) {
    const auto frameAt = [&](size_t turn) {
        progress.throwIfCancelled();
        return planeOf(analysisPicture(frames, run, which[turn]));
    };
    return classifier.classify(which.size(), frameAt, evidence);
}

Verdict classifyFrame(const Classifier& classifier, FrameSource& frames, const Run& run, int frame) {
    return classifyFrames(classifier, frames, run, {frame}, Classifier::Evidence::wanted, {}).front();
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
        survey.fault = translated("No coronary artery fills with contrast");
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
