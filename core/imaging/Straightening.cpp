#include "imaging/Straightening.h"

#include <algorithm>
#include <opencv2/imgproc.hpp>

namespace cathlens {
namespace {

/// A direction is taken over so many points, which a single one's jitter cannot turn.
constexpr float directionLength = 10;

cv::Point2f pointWithin(const Centreline& line, float index) {
    const float within = std::clamp(index, 0.F, static_cast<float>(line.size() - 1));
    const size_t before = std::min(static_cast<size_t>(within), line.size() - 2);
    return line[before] + (line[before + 1] - line[before]) * (within - static_cast<float>(before));
}

cv::Point2f directionAt(const Centreline& line, float index) {
    const auto lastStart = std::max(0.F, static_cast<float>(line.size() - 1) - directionLength);
    const float start = std::clamp(index - directionLength / 2, 0.F, lastStart);
    const cv::Point2f along = pointWithin(line, start + directionLength) - pointWithin(line, start);
    return along / (cv::norm(along) + 1e-6);
}

}  // namespace

cv::Point2f pointAt(const Centreline& line, float index) {
    const float beyond = index - std::clamp(index, 0.F, static_cast<float>(line.size() - 1));
    return pointWithin(line, index) + directionAt(line, index) * beyond;
}

cv::Point2f normalAt(const Centreline& line, float index) {
    const cv::Point2f along = directionAt(line, index);
    return {-along.y, along.x};
}

cv::Mat straightened(const cv::Mat& picture, const Centreline& line, const StripLayout& layout) {
    cv::Mat2f positions(layout.rows, layout.columns);
    for (int row = 0; row < layout.rows; ++row) {
        const float index = layout.start + static_cast<float>(row) * layout.betweenRows;
        const cv::Point2f centre = pointAt(line, index);
        const cv::Point2f step = normalAt(line, index) * layout.betweenColumns;
        for (int column = 0; column < layout.columns; ++column) {
            positions(row, column) = centre + step * (column - (layout.columns - 1) / 2.0);
        }
    }
    cv::Mat strip;
    cv::remap(picture, strip, positions, cv::noArray(), cv::INTER_LINEAR, cv::BORDER_REPLICATE);
    return strip;
}

}  // namespace cathlens
