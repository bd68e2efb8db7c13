#include "analysis/KeyFrameSelection.h"

#include <algorithm>
#include <numeric>

namespace cathlens {
namespace {

/// Of the fullest frame's artery. The key frames that came with 29 real runs all have over 0.8.
constexpr double leastShareOfKeyFrame = 0.5;
constexpr size_t framesInTieBreak = 4;
/// Fewer can miss how far rounding moves a frame.
constexpr size_t fewestJudgedAgain = 8;

/// Every frame where the anatomy network saw no artery fill, since it may be wrong.
std::vector<int> candidatesForKeyFrame(const RunSurvey& survey, const Run& run) {
    std::vector<int> frames(static_cast<size_t>(run.frameCount));
    std::iota(frames.begin(), frames.end(), 0);
    if (survey.side) {
        std::erase_if(frames,
                      [&](int frame) { return survey.quality[static_cast<size_t>(frame)] < leastShareOfKeyFrame; });
    }
    return frames;
}

using Judge = std::function<std::vector<Verdict>(const std::vector<int>&)>;

/// Judges the frames again, the likeliest first, until the rest lie further behind than rounding has moved any so far.
int bestOnSecondLook(std::vector<int> frames, const std::map<int, double>& roughLogOdds, const Judge& exactly) {
    std::ranges::stable_sort(frames, std::greater(), [&](int frame) { return roughLogOdds.at(frame); });
    std::map<int, double> logOdds;
    std::vector<double> errors;
    const auto best = [&] {
        return *std::ranges::max_element(logOdds, {}, [](const auto& frame) { return frame.second; });
    };
    const auto couldWin = [&](int frame) {
        const auto [least, most] = std::ranges::minmax(errors);
        return roughLogOdds.at(frame) + most + (most - least) >= best().second;
    };
    for (auto next = frames.begin(); next != frames.end() && (errors.size() < fewestJudgedAgain || couldWin(*next));) {
        const std::vector batch(next, next + std::min<std::ptrdiff_t>(framesInTieBreak, frames.end() - next));
        for (const Verdict& verdict : exactly(batch)) {
            logOdds[*next] = verdict.logOdds;
            errors.push_back(verdict.logOdds - roughLogOdds.at(*next++));
        }
    }
    return best().first;
}

}  // namespace

void applySelector(RunSurvey& survey, const SelectorModel& selector, FrameSource& frames, const Run& run,
                   const Progress& progress) {
    const auto judge = [&](const Classifier& classifier, const std::vector<int>& which) {
        return classifyFrames(classifier, frames, run, which, Classifier::Evidence::unwanted, progress);
    };
    const std::vector<int> candidates = candidatesForKeyFrame(survey, run);
    const std::vector<Verdict> verdicts = judge(selector.classifier, candidates);
    // A frame that was passed over fades from the worst of the others, so that a filter never takes it for a full one.
    const double worst = std::ranges::min(verdicts, {}, &Verdict::probability).probability;
    survey.quality.resize(static_cast<size_t>(run.frameCount));
    std::ranges::for_each(survey.quality, [&](double& share) { share *= worst; });
    std::map<int, double> logOdds;
    for (size_t turn = 0; turn < candidates.size(); ++turn) {
        survey.quality[static_cast<size_t>(candidates[turn])] = verdicts[turn].probability;
        logOdds[candidates[turn]] = verdicts[turn].logOdds;
    }
    survey.chooseKeyFrame(selector.tieBreaker
                              ? bestOnSecondLook(candidates, logOdds, std::bind_front(judge, *selector.tieBreaker))
                              : std::ranges::max(candidates, {}, [&](int frame) { return logOdds.at(frame); }));
}

}  // namespace cathlens
