#include "training/AnatomyAccuracy.h"

#include <algorithm>
#include <format>
#include <opencv2/imgproc.hpp>

#include "analysis/FrameLesions.h"
#include "training/Arcade.h"

namespace cathlens {
namespace {

constexpr double tolerancePixels = 8;

}  // namespace

std::string AnatomyAccuracy::sentence() const {
    return std::format(
        "On ARCADE's validation frames it named {:.0f}% of sides and found {:.0f}% of stenoses; "
        "{:.0f}% of its proposals, counting borderline ones, were real. Whole-study scores are not validated.",
        100 * sideAccuracy, 100 * lesionRecall, 100 * lesionPrecision);
}

AnatomyAccuracy measureAccuracy(const AnatomyModel& model, const std::filesystem::path& arcade,
                                const Progress& progress) {
    const auto sideFrames = readArcadeSplit(arcade / "syntax/val");
    const auto stenosisFrames = readArcadeSplit(arcade / "stenosis/val");
    const auto total = static_cast<int>(sideFrames.size() + stenosisFrames.size());
    int done = 0;

    double rightSides = 0;
    for (const ArcadeFrame& frame : sideFrames) {
        progress.report({"Validating", done++, total});
        rightSides += sideShownIn(model, frame.picture) == frame.side ? 1 : 0;
    }
    double outlined = 0;
    double drafted = 0;
    double found = 0;
    for (const ArcadeFrame& frame : stenosisFrames) {
        progress.report({"Validating", done++, total});
        auto unfound = frame.outlines;
        outlined += static_cast<double>(unfound.size());
        const FrameTree tree(model, frame.picture, sideShownIn(model, frame.picture));
        for (const FrameLesion& lesion : findLesions(tree, std::nullopt)) {
            ++drafted;
            const auto near = std::ranges::find_if(unfound, [&](const auto& outline) {
                return cv::pointPolygonTest(outline, lesion.position, /*measureDist=*/true) >= -tolerancePixels;
            });
            if (near != unfound.end()) {
                unfound.erase(near);
                ++found;
            }
        }
    }
    return {rightSides / static_cast<double>(sideFrames.size()), found / outlined, found / std::max(1.0, drafted)};
}

}  // namespace cathlens
