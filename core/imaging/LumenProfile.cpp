#include "imaging/LumenProfile.h"

#include <algorithm>
#include <numbers>
#include <numeric>
#include <opencv2/imgproc.hpp>

namespace cathlens {
namespace {

constexpr int samplesPerPixel = 2;
/// In samples, to each side of the centreline.
constexpr int reach = 32 * samplesPerPixel;

/// Lengths along the vessel, in pixels of a 512-pixel frame.
constexpr size_t referenceLength = 60;
constexpr size_t shortestReference = 12;

/// The vessel pulled straight: a row for each point of the centreline, which runs down the middle column.
cv::Mat1f straightened(const cv::Mat1b& image, const Centreline& line) {
    const int length = static_cast<int>(line.size());
    const auto pointAt = [&](int index) { return line[static_cast<size_t>(std::clamp(index, 0, length - 1))]; };
    cv::Mat2f positions(length, 2 * reach + 1);
    for (int row = 0; row < length; ++row) {
        const cv::Point2f along = pointAt(row + 4) - pointAt(row - 4);
        const cv::Point2f step = cv::Point2f(-along.y, along.x) / (samplesPerPixel * cv::norm(along) + 1e-6);
        for (int column = 0; column < positions.cols; ++column) {
            positions(row, column) = pointAt(row) + step * (column - reach);
        }
    }
    cv::Mat1f strip;
    cv::remap(cv::Mat1f(image), strip, positions, cv::noArray(), cv::INTER_LINEAR, cv::BORDER_REPLICATE);
    return strip;
}

/// In samples: the mask's radius at each row, widened to that of the vessel nearby.
cv::Mat1f nearbyRadius(const cv::Mat1b& lumen, const Centreline& line) {
    cv::Mat1f depth;
    cv::distanceTransform(lumen, depth, cv::DIST_L2, cv::DIST_MASK_5);
    cv::Mat1f radius;
    for (const cv::Point2f point : line) {
        radius.push_back(samplesPerPixel * depth(point));
    }
    cv::dilate(radius, radius, cv::Mat1b::ones(15, 1));
    return radius;
}

/// From the darkest sample outwards, in samples.
CrossSection measureHalf(const float* darkest, int direction, int limit) {
    const auto at = [&](int offset) { return darkest[static_cast<std::ptrdiff_t>(direction) * offset]; };
    int brightest = 0;
    for (int offset = 1; offset <= limit; ++offset) {
        brightest = at(offset) > at(brightest) ? offset : brightest;
    }
    const float background = at(brightest);
    const float halfway = std::midpoint(at(0), background);
    CrossSection half;
    for (int offset = 0; offset < brightest; ++offset) {
        if (half.width == 0 && at(offset + 1) >= halfway) {
            half.width = static_cast<float>(offset) + (halfway - at(offset)) / (at(offset + 1) - at(offset));
        }
        // Past twice the edge's distance, any slope is the background's.
        if (half.width == 0 || static_cast<float>(offset) < 2 * half.width) {
            half.density += background - std::midpoint(at(offset), at(offset + 1));
        }
    }
    return half;
}

/// A high quantile, because the stretch beside a lesion still holds its shoulders.
float healthyValue(std::span<const CrossSection> stretch, float CrossSection::* quantity) {
    std::vector<float> values;
    std::ranges::transform(stretch, std::back_inserter(values), quantity);
    std::ranges::sort(values);
    return values[values.size() * 3 / 4];
}

std::optional<CrossSection> referenceAt(std::span<const CrossSection> profile, size_t point) {
    const auto upstream = profile.first(point).last(std::min(point, referenceLength));
    const auto downstream = profile.subspan(point, std::min(profile.size() - point, referenceLength));
    CrossSection sum;
    float sides = 0;
    for (const auto stretch : {upstream, downstream}) {
        if (stretch.size() >= shortestReference) {
            sum.width += healthyValue(stretch, &CrossSection::width);
            sum.density += healthyValue(stretch, &CrossSection::density);
            ++sides;
        }
    }
    // A vessel that merely fades out has nothing downstream; an ostial lesion has nothing upstream, and counts.
    if (downstream.size() < shortestReference || sum.width <= 0 || sum.density <= 0) {
        return std::nullopt;
    }
    return CrossSection{sum.width / sides, sum.density / sides};
}

}  // namespace

std::vector<CrossSection> measureLumen(const cv::Mat1b& picture, const cv::Mat1b& lumen, const Centreline& centreline) {
    cv::Mat1f strip = straightened(picture, centreline);
    cv::GaussianBlur(strip, strip, {}, 0.5 * samplesPerPixel, 1.5, cv::BORDER_REPLICATE);
    const cv::Mat1f radii = nearbyRadius(lumen, centreline);

    std::vector<CrossSection> profile;
    for (int row = 0; row < strip.rows; ++row) {
        const int radius = std::clamp(cvRound(radii(row)), 2 * samplesPerPixel, reach / 2);
        const float* darkest = std::min_element(&strip(row, reach - radius / 2), &strip(row, reach + radius / 2 + 1));
        const int limit = radius + 4 * samplesPerPixel;
        const CrossSection left = measureHalf(darkest, -1, limit);
        const CrossSection right = measureHalf(darkest, 1, limit);
        profile.push_back(
            {(left.width + right.width) / samplesPerPixel, (left.density + right.density) / samplesPerPixel});
    }
    return profile;
}

std::optional<Narrowing> narrowingAt(std::span<const CrossSection> profile, size_t point) {
    const auto reference = referenceAt(profile, point);
    if (!reference) {
        return std::nullopt;
    }
    // Blur keeps a thread-like lumen from looking any thinner; it only pales, and then its density tells more.
    const double remaining =
        std::min(profile[point].width / reference->width, std::sqrt(profile[point].density / reference->density));
    // A round lumen's shadow is half as deep at √3/2 of its diameter.
    return Narrowing{point, reference->width * 2 / std::numbers::sqrt3, std::clamp(100 * (1 - remaining), 0.0, 99.0)};
}

}  // namespace cathlens
