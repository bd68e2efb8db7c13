#include "analysis/Regression.h"

#include <algorithm>
#include <opencv2/core.hpp>

#include "analysis/Planes.h"
#include "imaging/Timeline.h"
#include "language/Translation.h"

namespace cathlens {
namespace {

cv::Mat1f heatAt(size_t clipFrame, const std::vector<HeatPlane>& planes) {
    const size_t before = clipFrame / RegressorModel::framesPerHeatPlane;
    const size_t after = std::min(before + 1, planes.size() - 1);
    const double share =
        static_cast<double>(clipFrame) / RegressorModel::framesPerHeatPlane - static_cast<double>(before);
    return imageOf(planes[before]) * (1 - share) + imageOf(planes[after]) * share;
}

/// A frame that the clip repeats gets its hottest showing, and one that it steps over gets its neighbour's. The map of
/// a single frame would only flash by, so it stands still over the whole run.
HeatSeries heatOverRun(const Run& run, const std::vector<int>& clip, const std::vector<HeatPlane>& planes) {
    HeatSeries series(static_cast<size_t>(run.frameCount));
    if (clip.size() == 1) {
        std::ranges::generate(series, [&] { return imageOf(planes.front()); });
        return series;
    }
    for (size_t position = 0; position < clip.size(); ++position) {
        const cv::Mat1f heat = heatAt(position, planes);
        const int end = std::max(clip[position] + 1, position + 1 < clip.size() ? clip[position + 1] : 0);
        for (int frame = clip[position]; frame < end; ++frame) {
            cv::Mat1f& shown = series[static_cast<size_t>(frame)];
            shown = shown.empty() ? heat.clone() : cv::Mat1f(cv::max(shown, heat));
        }
    }
    return series;
}

Clip clipOf(const Run& run, const RegressorArchitecture& architecture, FrameSource& frames) {
    Clip clip;
    for (const int frame : clipFrames(run, architecture)) {
        clip.push_back(planeOf(analysisPicture(frames, run, frame)));
    }
    return clip;
}

SideRegression regressionFrom(const RegressorModel& model, std::span<const Run> runs,
                              const RegressorModel::Looks& looks) {
    SideRegression regression{model.predict(looks)};
    for (size_t view = 0; view < runs.size(); ++view) {
        regression.heat.push_back(
            heatOverRun(runs[view], clipFrames(runs[view], model.architecture()), regression.prediction.heat[view]));
    }
    return regression;
}

void lookAtNewRuns(const Regressor& regressor, const Study& study, FrameSource& frames,
                   const std::vector<RunFindings>& runs, ClipLooks& looks, const Progress& progress) {
    const RegressorArchitecture& architecture = regressor.left.architecture();
    std::map<Side, std::vector<size_t>> unseen;
    int total = 0;
    for (size_t index = 0; index < runs.size(); ++index) {
        if (const auto side = runs[index].side; side && runs[index].isUsed() && !looks.contains({index, *side})) {
            unseen[*side].push_back(index);
            total += architecture.folds;
        }
    }
    int done = 0;
    const auto report = [&](int passes) {
        progress.report({translated("Predicting the score"), std::min(done + passes, total - 1), total});
    };
    for (const Side side : {Side::left, Side::right}) {
        const std::vector<size_t>& indices = unseen[side];
        const RegressorModel& model = regressor.of(side);
        for (size_t first = 0; first < indices.size(); first += model.clipsInBatch()) {
            const auto clipAt = [&](size_t turn) {
                return clipOf(study.runs[indices[first + turn]], architecture, frames);
            };
            const auto batch = model.look(std::min(model.clipsInBatch(), indices.size() - first), clipAt, report);
            for (size_t turn = 0; turn < batch.size(); ++turn) {
                looks[{indices[first + turn], side}] = batch[turn];
                done += architecture.folds;
            }
        }
    }
}

}  // namespace

std::vector<int> clipFrames(const Run& run, const RegressorArchitecture& architecture) {
    const Timeline timeline(run);
    const Milliseconds interval(1000 / architecture.framesPerSecond);
    const int length = std::max(1, static_cast<int>(std::lround(timeline.duration() / interval)));
    const int repeats = (architecture.clipLength + length - 1) / length;
    const int first = (repeats * length - architecture.clipLength) / 2;
    std::vector<int> frames;
    for (int position = first; position < first + architecture.clipLength; ++position) {
        // The middle of each interval, so that a Frame Time of 66.67 or 66.66 makes no difference.
        frames.push_back(timeline.frameAt((position % length + 0.5) * interval));
    }
    return frames;
}

SideRegression regressSide(const RegressorModel& model, std::span<const Run> runs, FrameSource& frames,
                           const Progress& progress) {
    const auto clipAt = [&](size_t view) { return clipOf(runs[view], model.architecture(), frames); };
    return regressionFrom(model, runs,
                          model.look(runs.size(), clipAt, [&](int /*passes*/) { progress.throwIfCancelled(); }));
}

void startOnGpu(const Regressor& regressor, const Study& study, FrameSource& frames,
                const std::vector<RunFindings>& runs, ClipLooks& looks, const Progress& progress) try {
    if (regressor.left.device() == Device::cuda) {
        lookAtNewRuns(regressor, study, frames, runs, looks, progress);
    }
} catch (const InputError&) {  // NOLINT(bugprone-empty-catch): `regress` meets it again, and says so.
}

Regression regress(const Installed<Regressor>& regressor, const Study& study, FrameSource& frames,
                   std::vector<RunFindings>& runs, ClipLooks& looks, const Progress& progress) {
    lookAtNewRuns(regressor.model, study, frames, runs, looks, progress);
    const RegressorArchitecture& architecture = regressor.model.left.architecture();
    const int folds = architecture.folds;
    Regression regression{.source = regressor.source()};
    std::vector<double> foldTotals(static_cast<size_t>(folds));
    HeatSeries allHeat;
    for (const Side side : {Side::left, Side::right}) {
        std::vector<RunFindings*> findings;
        std::vector<Run> views;
        RegressorModel::Looks ofViews;
        for (size_t index = 0; index < runs.size(); ++index) {
            if (runs[index].isUsedFor(side)) {
                findings.push_back(&runs[index]);
                views.push_back(study.runs[index]);
                ofViews.push_back(looks.at({index, side}));
            }
        }
        if (views.empty()) {
            continue;
        }
        const auto [prediction, heat] = regressionFrom(regressor.model.of(side), views, ofViews);
        regression.scores.of(side) = Points::nearest(prediction.score);
        regression.unrounded[side] = prediction.score;
        std::ranges::transform(foldTotals, prediction.foldScores, foldTotals.begin(), std::plus());
        for (size_t view = 0; view < views.size(); ++view) {
            findings[view]->scoreEstimate = prediction.clipScores[view];
            findings[view]->scoreHeat = heat[view];
            if (architecture.clipLength == 1) {
                findings[view]->scoreHeatFrame = clipFrames(views[view], architecture).front();
            }
            allHeat.insert(allHeat.end(), heat[view].begin(), heat[view].end());
        }
    }
    if (folds > 1 && regression.scores.total()) {
        std::ranges::transform(foldTotals, std::back_inserter(regression.foldTotals), Points::nearest);
    }
    // Across the study, so that a healthy artery stays cool beside a diseased one.
    scaleToCommonPeak(allHeat);
    return regression;
}

}  // namespace cathlens
