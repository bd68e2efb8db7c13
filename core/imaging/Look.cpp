#include "imaging/Look.h"

#include <numeric>
#include <opencv2/imgproc.hpp>

#include "imaging/Display.h"

namespace cathlens {
namespace {

/// Contrast fills little of the range once the background is gone.
constexpr double subtractionGain = 2;
constexpr double edgeGain = 1.5;

// Frames are processed for display, and so are near enough logarithmic already.
cv::Mat subtracted(const cv::Mat& frame, const cv::Mat& mask, const Run& run) {
    cv::Mat difference;
    cv::addWeighted(frame, subtractionGain, mask, -subtractionGain, std::midpoint(run.window.black, run.window.white),
                    difference, CV_32F);
    return difference;
}

/// An unsharp mask as wide as a small branch, whatever the matrix.
void enhanceEdges(cv::Mat1b& picture) {
    cv::Mat1b blurred;
    cv::GaussianBlur(picture, blurred, {}, std::max(1.0, picture.cols / 256.0));
    cv::addWeighted(picture, 1 + edgeGain, blurred, -edgeGain, 0, picture);
}

void closeShutters(cv::Mat1b& picture, const Run& run, const Look& look) {
    if (run.shuttered && !run.opening.empty()) {
        std::vector<std::vector<cv::Point>> outline(1);
        std::ranges::transform(run.opening, std::back_inserter(outline.front()),
                               [](std::array<int, 2> corner) { return cv::Point(corner[0], corner[1]); });
        cv::Mat1b open = cv::Mat1b::zeros(picture.size());
        cv::fillPoly(open, outline, 255);
        picture &= open;
    }
    if (look.opening) {
        cv::Mat1b open = cv::Mat1b::zeros(picture.size());
        cv::rectangle(open, *look.opening, 255, cv::FILLED);
        picture &= open;
    }
}

}  // namespace

cv::Mat1b pictureOf(const cv::Mat& frame, const Run& run, const Look& look, const cv::Mat& mask) {
    cv::Mat1b picture = windowed(mask.empty() ? frame : subtracted(frame, mask, run),
                                 look.inverted ? GreyWindow{look.window.white, look.window.black} : look.window);
    if (look.edgesEnhanced) {
        enhanceEdges(picture);
    }
    closeShutters(picture, run, look);
    return picture;
}

}  // namespace cathlens
