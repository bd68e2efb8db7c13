#include "evaluation/HeatOnLesions.h"

#include <opencv2/imgproc.hpp>

namespace cathlens {
namespace {

cv::Mat1f nearestMap(const HeatSeries& heat, int frame) {
    const auto distance = [&](const cv::Mat1f& map) {
        return std::pair(map.empty(), std::abs(&map - heat.data() - frame));
    };
    return *std::ranges::min_element(heat, {}, distance);
}

}  // namespace

void HeatOnLesions::Area::add(const cv::Mat& mask, const cv::Mat& isHot) {
    all += cv::countNonZero(mask);
    hot += cv::countNonZero(mask & isHot);
}

void HeatOnLesions::add(const HeatSeries& heat, int keyFrame, const cv::Mat1b& lesions, const cv::Mat1b& vessels) {
    if (!cv::hasNonZero(lesions)) {
        return;
    }
    cv::Mat1f shown;
    cv::resize(nearestMap(heat, keyFrame), shown, lesions.size(), 0, 0, cv::INTER_CUBIC);
    const cv::Mat isHot = (shown >= cv::norm(shown, cv::NORM_INF) / 2) & (shown > 0);
    ++runs_;
    lesions_.add(lesions > 0, isHot);
    healthy_.add((vessels > 0) & (lesions == 0), isHot);
}

}  // namespace cathlens
