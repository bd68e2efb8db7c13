#include "imaging/Centreline.h"

#include <algorithm>
#include <numeric>
#include <opencv2/imgproc.hpp>
#include <opencv2/ximgproc.hpp>
#include <optional>
#include <ranges>

namespace cathlens {
namespace {

constexpr size_t shortestVessel = 20;

struct SkeletonPixel {
    cv::Point position;
    float radius = 0;
    std::vector<size_t> neighbours;
};

using Skeleton = std::vector<SkeletonPixel>;

/// One connected piece of a skeleton, walked breadth first from the first of `order`.
struct Walk {
    std::vector<size_t> order;
    std::vector<size_t> parent;
    std::vector<int> steps;
};

Skeleton skeletonOf(const cv::Mat1b& lumen) {
    const cv::Rect area = cv::boundingRect(lumen);
    if (area.empty()) {
        return {};
    }
    cv::Mat1b padded;  // Thinning leaves the image's border as it is.
    cv::copyMakeBorder(lumen(area), padded, 1, 1, 1, 1, cv::BORDER_CONSTANT);
    cv::Mat1b thin;
    cv::ximgproc::thinning(padded, thin, cv::ximgproc::THINNING_GUOHALL);
    cv::Mat1f radius;
    cv::distanceTransform(padded, radius, cv::DIST_L2, cv::DIST_MASK_5);

    std::vector<cv::Point> points;
    cv::findNonZero(thin, points);
    Skeleton skeleton;
    cv::Mat1i indices(thin.size(), -1);
    for (const cv::Point point : points) {
        indices(point) = static_cast<int>(skeleton.size());
        skeleton.push_back({.position = area.tl() + point - cv::Point(1, 1), .radius = radius(point)});
        for (const cv::Point earlier : {cv::Point(-1, 0), cv::Point(-1, -1), cv::Point(0, -1), cv::Point(1, -1)}) {
            if (const int neighbour = indices(point + earlier); neighbour >= 0) {
                skeleton.back().neighbours.push_back(static_cast<size_t>(neighbour));
                skeleton[static_cast<size_t>(neighbour)].neighbours.push_back(skeleton.size() - 1);
            }
        }
    }
    return skeleton;
}

Walk walkFrom(size_t root, const Skeleton& skeleton) {
    Walk walk{.order = {root}, .parent = std::vector(skeleton.size(), root), .steps = std::vector(skeleton.size(), -1)};
    walk.steps[root] = 0;
    for (size_t next = 0; next < walk.order.size(); ++next) {
        const size_t pixel = walk.order[next];
        for (const size_t neighbour : skeleton[pixel].neighbours) {
            if (walk.steps[neighbour] < 0) {
                walk.steps[neighbour] = walk.steps[pixel] + 1;
                walk.parent[neighbour] = pixel;
                walk.order.push_back(neighbour);
            }
        }
    }
    return walk;
}

/// Starts at the end from which the generations rise most steadily, so a few mislabelled pixels cannot reverse it.
Walk walkDownstream(const std::vector<size_t>& piece, const Skeleton& skeleton, const cv::Mat1b& generation) {
    // Within one generation, arteries mostly run down the image.
    const auto levelOf = [&](size_t pixel) {
        return generation(skeleton[pixel].position) + 0.5 * skeleton[pixel].position.y / generation.rows;
    };
    const double meanLevel = std::transform_reduce(piece.begin(), piece.end(), 0.0, std::plus(), levelOf) /
                             static_cast<double>(piece.size());
    const auto riseFrom = [&](size_t root) {
        const Walk walk = walkFrom(root, skeleton);
        // The small constant prefers the far end of a trunk to a spur beside it.
        return std::transform_reduce(piece.begin(), piece.end(), 0.0, std::plus(), [&](size_t pixel) {
            return walk.steps[pixel] * (levelOf(pixel) - meanLevel + 0.02);
        });
    };
    std::pair best{riseFrom(piece.front()), piece.front()};
    for (const size_t pixel : piece) {
        if (skeleton[pixel].neighbours.size() == 1) {
            best = std::max(best, {riseFrom(pixel), pixel});
        }
    }
    return walkFrom(best.second, skeleton);
}

void appendVessels(const Walk& walk, const Skeleton& skeleton, std::vector<Centreline>& vessels) {
    std::vector<float> volume(skeleton.size());
    std::vector<std::optional<size_t>> mainChild(skeleton.size());
    for (const size_t pixel : walk.order | std::views::drop(1) | std::views::reverse) {
        const size_t parent = walk.parent[pixel];
        const float through = volume[pixel] + skeleton[pixel].radius * skeleton[pixel].radius;
        if (through > volume[parent]) {
            volume[parent] = through;
            mainChild[parent] = pixel;
        }
    }
    for (const size_t start : walk.order) {
        const size_t fork = walk.parent[start];
        if (mainChild[fork] == start) {
            continue;
        }
        std::vector<cv::Point2f> pixels;
        for (std::optional pixel = start; pixel; pixel = mainChild[*pixel]) {
            const bool insideParent =
                start != fork && static_cast<float>(walk.steps[*pixel] - walk.steps[fork]) <= skeleton[fork].radius;
            if (!insideParent) {
                pixels.emplace_back(skeleton[*pixel].position);
            }
        }
        if (pixels.size() >= shortestVessel) {
            vessels.push_back(smoothedAndEvenlySpaced(pixels));
        }
    }
}

}  // namespace

Centreline smoothedAndEvenlySpaced(const std::vector<cv::Point2f>& pixels) {
    std::vector<cv::Point2f> smooth;
    cv::GaussianBlur(pixels, smooth, {13, 1}, 2.5, 0, cv::BORDER_REPLICATE);
    Centreline line;
    double untilNext = 0;
    for (size_t i = 1; i < smooth.size(); ++i) {
        const double length = cv::norm(smooth[i] - smooth[i - 1]);
        while (untilNext < length) {
            line.push_back(smooth[i - 1] + (smooth[i] - smooth[i - 1]) * (untilNext / length));
            untilNext += 1;
        }
        untilNext -= length;
    }
    return line;
}

std::vector<Centreline> traceCentrelines(const cv::Mat1b& lumen, const cv::Mat1b& generation) {
    const Skeleton skeleton = skeletonOf(lumen);
    std::vector<bool> traced(skeleton.size());
    std::vector<Centreline> vessels;
    for (size_t seed = 0; seed < skeleton.size(); ++seed) {
        if (traced[seed]) {
            continue;
        }
        const auto piece = walkFrom(seed, skeleton).order;
        for (const size_t pixel : piece) {
            traced[pixel] = true;
        }
        appendVessels(walkDownstream(piece, skeleton, generation), skeleton, vessels);
    }
    return vessels;
}

}  // namespace cathlens
