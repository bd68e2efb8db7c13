#include "simulation/Shadow.h"

#include <algorithm>
#include <opencv2/imgproc.hpp>

namespace cathlens {
namespace {

/// Adds `valueAt(distance from the centre)` to each pixel within reach.
void addRadially(cv::Mat1f& image, cv::Point2d centre, double reach, const auto& valueAt) {
    const int left = std::max(0, cvCeil(centre.x - reach));
    const int right = std::min(image.cols - 1, cvFloor(centre.x + reach));
    const int bottom = std::min(image.rows - 1, cvFloor(centre.y + reach));
    for (int y = std::max(0, cvCeil(centre.y - reach)); y <= bottom; ++y) {
        const auto dy = static_cast<float>(y - centre.y);
        float* row = image[y];
        for (int x = left; x <= right; ++x) {
            const float dx = static_cast<float>(x) - static_cast<float>(centre.x);
            row[x] += valueAt(std::sqrt(dx * dx + dy * dy));
        }
    }
}

}  // namespace

Shadow::Shadow(const Projection& projection)
    : projection_(projection), integrals_(projection.size(), projection.size(), 0.0F) {}

void Shadow::addSlice(const cv::Vec3d& centre, double diameter, double length, double attenuation) {
    const auto [pixel, scale] = projection_.of(centre);
    const double radius = diameter / 2 * scale;
    // A tube thinner than a pixel is drawn wider and fainter. The twelfth is the area that the soft edge adds.
    const double drawn = std::max(radius, 0.7);
    const auto integral = static_cast<float>(length * attenuation * radius * radius / (drawn * drawn + 1.0 / 12));
    const auto edge = static_cast<float>(drawn + 0.5);
    addRadially(integrals_, pixel, edge,
                [=](float distance) { return integral * std::min(std::max(edge - distance, 0.0F), 1.0F); });
}

void Shadow::addTube(std::span<const cv::Vec3d> path, double diameter, double attenuation) {
    for (size_t index = 1; index < path.size(); ++index) {
        addSlice(path[index], diameter, cv::norm(path[index] - path[index - 1]), attenuation);
    }
}

void Shadow::addBall(const cv::Vec3d& centre, double radius, double attenuation) {
    const auto [pixel, scale] = projection_.of(centre);
    const auto edge = static_cast<float>(radius * scale);
    const auto perPixel = static_cast<float>(2 * attenuation / scale);
    addRadially(integrals_, pixel, edge, [=](float distance) {
        return perPixel * std::sqrt(std::max(edge * edge - distance * distance, 0.0F));
    });
}

void Shadow::addBlock(std::span<const cv::Vec3d> corners, double integral) {
    std::vector<cv::Point> pixels;
    for (const cv::Vec3d& corner : corners) {
        pixels.emplace_back(projection_.of(corner).pixel);
    }
    std::vector<cv::Point> outline;
    cv::convexHull(pixels, outline);
    cv::Mat1b inside(integrals_.size(), 0);
    cv::fillConvexPoly(inside, outline, 1);
    cv::add(integrals_, integral, integrals_, inside);
}

}  // namespace cathlens
