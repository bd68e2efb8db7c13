#include "imaging/Display.h"

#include <numeric>
#include <opencv2/imgproc.hpp>

namespace cathlens {

cv::Mat1b windowed(const cv::Mat& frame, GreyWindow window) {
    const double gain = 255 / (window.white - window.black);
    cv::Mat1b picture;
    frame.convertTo(picture, CV_8U, gain, -window.black * gain);
    return picture;
}

GreyWindow adjusted(GreyWindow window, const Run& run, double brighter, double wider) {
    const double unit = run.window.white - run.window.black;
    const double centre = std::midpoint(window.black, window.white) - brighter * unit;
    const double width = std::max(window.white - window.black + wider * unit, unit / 50);
    return {centre - width / 2, centre + width / 2};
}

std::pair<cv::Vec3b, double> heatColour(double heat) {
    static const cv::Mat3b plasma = [] {
        cv::Mat1b ramp(1, 256);
        std::iota(ramp.begin(), ramp.end(), 0);
        cv::Mat3b colours;
        cv::applyColorMap(ramp, colours, cv::COLORMAP_PLASMA);
        cv::cvtColor(colours, colours, cv::COLOR_BGR2RGB);
        return colours;
    }();
    return {plasma(cv::saturate_cast<uchar>(255 * heat)), std::clamp((heat - 0.15) / 0.45, 0.0, 1.0)};
}

cv::Mat3b withHeat(const cv::Mat1b& picture, const cv::Mat1f& heat, double opacity) {
    std::array<std::pair<cv::Vec3f, float>, 256> tints;
    for (size_t level = 0; level < tints.size(); ++level) {
        const auto [colour, cover] = heatColour(static_cast<double>(level) / 255);
        tints.at(level) = {cv::Vec3f(colour) * (cover * opacity), static_cast<float>(1 - cover * opacity)};
    }
    cv::Mat1f fine;
    cv::resize(heat, fine, picture.size(), 0, 0, cv::INTER_CUBIC);
    cv::Mat3b blended(picture.size());
    for (int y = 0; y < picture.rows; ++y) {
        for (int x = 0; x < picture.cols; ++x) {
            const auto& [tint, through] = tints[cv::saturate_cast<uchar>(255 * fine(y, x))];
            blended(y, x) = tint + cv::Vec3f::all(through * static_cast<float>(picture(y, x)));
        }
    }
    return blended;
}

}  // namespace cathlens
