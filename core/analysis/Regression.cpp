#include "analysis/Regression.h"

#include <algorithm>
#include <opencv2/core.hpp>

#include "analysis/Planes.h"
#include "imaging/Timeline.h"

namespace cathlens {
namespace {

cv::Mat1f heatAt(size_t clipFrame, const std::vector<HeatPlane>& planes) {
    const size_t before = clipFrame / RegressorModel::framesPerHeatPlane;
    const size_t after = std::min(before + 1, planes.size() - 1);
    const double share =
        static_cast<double>(clipFrame) / RegressorModel::framesPerHeatPlane - static_cast<double>(before);
    return imageOf(planes[before]) * (1 - share) + imageOf(planes[after]) * share;
}

/// A frame that the clip repeats gets its hottest showing, and one that it steps over gets its neighbour's.
HeatSeries heatOverRun(const Run& run, const std::vector<int>& clip, const std::vector<HeatPlane>& planes) {
    HeatSeries series(static_cast<size_t>(run.frameCount));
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

Regression regress(const Installed<Regressor>& regressor, const Study& study, FrameSource& frames,
                   std::vector<RunFindings>& runs, const Progress& progress) {
    const auto total = static_cast<int>(std::ranges::count_if(runs, &RunFindings::isUsed));
    int done = 0;
    Regression regression{.source = regressor.source()};
    HeatSeries allHeat;
    for (const Side side : {Side::left, Side::right}) {
        std::vector<size_t> views;
        std::vector<std::vector<int>> clips;
        for (size_t index = 0; index < runs.size(); ++index) {
            if (runs[index].isUsedFor(side)) {
                views.push_back(index);
                clips.push_back(clipFrames(study.runs[index], regressor.model.architecture));
            }
        }
        if (views.empty()) {
            continue;
        }
        const RegressorModel& model = side == Side::left ? regressor.model.left : regressor.model.right;
        const SidePrediction prediction = model.predict(views.size(), [&](size_t view) {
            progress.report({"Predicting the score", done++, total});
            std::vector<GreyPlane> clip;
            for (const int frame : clips[view]) {
                clip.push_back(planeOf(analysisPicture(frames, study.runs[views[view]], frame)));
            }
            return clip;
        });
        regression.scores.of(side) = Points::nearest(prediction.score);
        for (size_t view = 0; view < views.size(); ++view) {
            HeatSeries& heat = runs[views[view]].scoreHeat;
            heat = heatOverRun(study.runs[views[view]], clips[view], prediction.heat[view]);
            allHeat.insert(allHeat.end(), heat.begin(), heat.end());
        }
    }
    // Across the study, so that a healthy artery stays cool beside a diseased one.
    scaleToCommonPeak(allHeat);
    return regression;
}

}  // namespace cathlens
