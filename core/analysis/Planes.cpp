#include "analysis/Planes.h"

#include <opencv2/core.hpp>

#include "imaging/Display.h"

namespace cathlens {

cv::Mat1b analysisPicture(const cv::Mat& frame, const Run& run) {
    return windowed(frame, run.brightestValue == 255 ? GreyWindow{} : run.window);
}

cv::Mat1b analysisPicture(FrameSource& frames, const Run& run, int index) {
    return analysisPicture(frames.frame(run, index), run);
}

GreyPlane planeOf(const cv::Mat1b& picture) {
    return {picture.rows, picture.cols, (picture.isContinuous() ? picture : picture.clone()).reshape(1, 1)};
}

void scaleToCommonPeak(const std::vector<cv::Mat1f>& maps) {
    double peak = 0;
    for (const cv::Mat1f& map : maps) {
        peak = std::max(peak, map.empty() ? 0 : cv::norm(map, cv::NORM_INF));
    }
    for (cv::Mat1f map : maps) {
        if (peak > 0 && !map.empty()) {
            map /= peak;
        }
    }
}

}  // namespace cathlens
