#include "analysis/FrameAnatomy.h"

#include <opencv2/imgproc.hpp>

#include "analysis/ArcadeCategories.h"
#include "analysis/Planes.h"

namespace cathlens {
namespace {

/// Below a half, because ARCADE often outlines one branch of the left coronary and leaves the other as background.
constexpr double lumenThreshold = 0.35;

cv::Mat resizedTo(cv::Size size, const cv::Mat& image, int interpolation) {
    cv::Mat resized;
    cv::resize(image, resized, size, 0, 0, interpolation);
    return resized;
}

}  // namespace

FrameAnatomy outlineFrame(const AnatomyModel& model, const cv::Mat1b& picture, Side side) {
    std::vector<std::int64_t> classes;
    for (size_t index = 0; index < arcadeSegments.size(); ++index) {
        if (sideOf(arcadeSegments.at(index)) == side) {
            classes.push_back(static_cast<std::int64_t>(index));
        }
    }
    const FrameOutlines outlines = model.outline(planeOf(picture), classes);
    const cv::Mat1f lumen = resizedTo(picture.size(), imageOf(outlines.lumenProbability), cv::INTER_LINEAR);
    FrameAnatomy anatomy{
        .picture = picture,
        .names = resizedTo(picture.size(), imageOf(outlines.segmentClass) + 1, cv::INTER_NEAREST_EXACT),
        .stenosisProbability = resizedTo(picture.size(), imageOf(outlines.stenosisProbability), cv::INTER_LINEAR)};
    // A tight stenosis can break the lumen's outline, and it is lumen too.
    anatomy.segments = anatomy.names & ((lumen >= lumenThreshold) | (anatomy.stenosisProbability >= lumenThreshold));
    return anatomy;
}

Side likelierSide(double rightProbability) {
    return rightProbability > 0.5 ? Side::right : Side::left;
}

Side sideShownIn(const AnatomyModel& model, const cv::Mat1b& picture) {
    return likelierSide(model.glance(planeOf(picture)).rightProbability);
}

}  // namespace cathlens
