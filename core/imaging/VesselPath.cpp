#include "imaging/VesselPath.h"

#include <algorithm>
#include <limits>
#include <opencv2/imgproc.hpp>
#include <queue>

namespace cathlens {
namespace {

constexpr int widestVessel = 35;

/// Low where the picture is darker than it would be without its vessels.
cv::Mat1f costOfCrossing(const cv::Mat1b& picture) {
    cv::Mat1f smooth;
    cv::GaussianBlur(cv::Mat1f(picture), smooth, {}, 1.5);
    cv::Mat1f background;
    cv::morphologyEx(smooth, background, cv::MORPH_CLOSE, cv::Mat1b::ones(widestVessel, widestVessel));
    cv::Mat1f darkness = (background - smooth) / (background + 16);
    darkness /= cv::norm(darkness, cv::NORM_INF) + 1e-6;
    // Any steeper, and the way through a pale stenosis costs more than a detour through a darker vessel.
    return 1 / (darkness + 0.1);
}

/// Dijkstra's, searched backwards so that it is read off forwards.
std::vector<cv::Point2f> cheapestPath(const cv::Mat1f& cost, cv::Point from, cv::Point to) {
    cv::Mat1f total(cost.size(), std::numeric_limits<float>::infinity());
    cv::Mat_<cv::Point> next(cost.size());
    using Entry = std::tuple<float, int, int>;
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> frontier;
    frontier.emplace(total(to) = 0, to.x, to.y);
    while (std::get<0>(frontier.top()) < total(from)) {
        const auto [reached, x, y] = frontier.top();
        frontier.pop();
        for (int neighbour = 0; neighbour < 9 && reached == total(y, x); ++neighbour) {
            const cv::Point step(neighbour % 3 - 1, neighbour / 3 - 1);
            const cv::Point pixel = cv::Point(x, y) + step;
            if (step == cv::Point() || !cv::Rect({}, cost.size()).contains(pixel)) {
                continue;
            }
            if (const float through = reached + cost(pixel) * static_cast<float>(cv::norm(step));
                through < total(pixel)) {
                frontier.emplace(total(pixel) = through, pixel.x, pixel.y);
                next(pixel) = {x, y};
            }
        }
    }
    std::vector<cv::Point2f> path{from};
    for (cv::Point pixel = from; pixel != to; pixel = next(pixel)) {
        path.emplace_back(next(pixel));
    }
    return path;
}

}  // namespace

Centreline pathAlongVessel(const cv::Mat1b& picture, cv::Point from, cv::Point to) {
    // A right coronary can bow as far from the line between two of its points as they are apart.
    const int margin = widestVessel + cvRound(cv::norm(to - from));
    const cv::Rect area = (cv::Rect(from, to) - cv::Point(margin, margin) + cv::Size(2 * margin, 2 * margin)) &
                          cv::Rect({}, picture.size());
    auto path = cheapestPath(costOfCrossing(picture(area)), from - area.tl(), to - area.tl());
    std::ranges::for_each(path, [&](cv::Point2f& point) { point += cv::Point2f(area.tl()); });
    return smoothedAndEvenlySpaced(path);
}

}  // namespace cathlens
