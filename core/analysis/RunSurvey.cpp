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
    const int keyFrame = fullestFirst.front();
    fullestFirst.resize(std::min(fullestFirst.size(), std::max(mostFramesToMeasure, fullestFirst.size() / 2)));
    std::ranges::sort(fullestFirst);
    const size_t count = std::min(fullestFirst.size(), mostFramesToMeasure);
    std::vector<int> frames(count);
    for (size_t taken = 0; taken < count; ++taken) {
        frames[taken] = fullestFirst[taken * fullestFirst.size() / count];
    }
    *std::ranges::min_element(frames, {}, [&](int frame) { return std::abs(frame - keyFrame); }) = keyFrame;
    return frames;
}

}  // namespace

RunSurvey surveyRun(const AnatomyModel& model, FrameSource& frames, const Run& run, const Progress& progress) {
    std::vector<FrameGlance> glances;
    for (int frame = 0; frame < run.frameCount; ++frame) {
        progress.throwIfCancelled();
        glances.push_back(model.glance(planeOf(analysisPicture(frames, run, frame))));
    }
    return surveyOf(glances, model.architecture().filterShare);
}

RunSurvey surveyOf(std::span<const FrameGlance> glances, double filterShare) {
    const auto filling = fillingOf(glances);
    const auto filled = filledFrames(filling, filterShare);
    RunSurvey survey{.keyFrame = filled.front(),
                     .framesToMeasure = framesToMeasure(filledFrames(filling, measurableShare))};
    if (!anArteryFills(filling)) {
        survey.fault = "No coronary artery fills with contrast";
        return survey;
    }
    double right = 0;
    for (const int frame : filled) {
        right += glances[static_cast<size_t>(frame)].rightProbability / static_cast<double>(filled.size());
    }
    const double confidence = std::max(right, 1 - right);
    survey.side = likelierSide(right);
    survey.confidence = confidence;
    if (confidence < leastConfidence) {
        survey.fault = std::format("Artery unclear: {}% sure, {:.0f}% needed", static_cast<int>(100 * confidence),
                                   100 * leastConfidence);
    }
    for (const FrameGlance& glance : glances) {
        survey.sideHeat.push_back(
            imageOf(survey.side == Side::right ? glance.evidenceForRight : glance.evidenceForLeft));
    }
    scaleToCommonPeak(survey.sideHeat);
    return survey;
}

}  // namespace cathlens
