#include <opencv2/imgproc.hpp>

#include "imaging/LumenProfile.h"
#include "support/Support.h"

namespace cathlens::test {
namespace {

constexpr double healthyRadius = 7;

struct Phantom {
    cv::Mat1b picture = cv::Mat1b(256, 256);
    cv::Mat1b lumen = cv::Mat1b(256, 256);
};

/// The shadow of a round, slanting tube that narrows at the middle, over a sloping background, with blur and noise.
Phantom tubeNarrowedBy(double share) {
    Phantom phantom;
    cv::Mat1f shadow(phantom.picture.size());
    for (int y = 0; y < shadow.rows; ++y) {
        for (int x = 0; x < shadow.cols; ++x) {
            const double along = 0.6 * (x - 128) + 0.8 * (y - 128);
            const double across = 0.8 * (x - 128) - 0.6 * (y - 128);
            const double radius = healthyRadius * (1 - share * std::exp(-std::pow(along / 14, 4)));
            const double chord = std::sqrt(std::max(0.0, radius * radius - across * across));
            shadow(y, x) = static_cast<float>((150 + x / 8.0) * std::exp(-0.06 * chord));
            phantom.lumen(y, x) = std::abs(across) <= radius + 0.5 ? 255 : 0;
        }
    }
    cv::GaussianBlur(shadow, shadow, {}, 0.8);
    cv::Mat1f noise(shadow.size());
    cv::RNG(1).fill(noise, cv::RNG::NORMAL, 0, 3);
    cv::Mat1f(shadow + noise).convertTo(phantom.picture, CV_8U);
    return phantom;
}

Narrowing measured(const Phantom& phantom) {
    const Centreline line = traceCentrelines(phantom.lumen, cv::Mat1b::zeros(phantom.lumen.size())).at(0);
    const auto profile = measureLumen(phantom.picture, phantom.lumen, line);
    Narrowing tightest;
    for (size_t point = 60; point + 60 < line.size(); ++point) {
        tightest = std::ranges::max(tightest, present(narrowingAt(profile, point)), {}, &Narrowing::percent);
    }
    return tightest;
}

TEST(Lumen, MeasuresAKnownNarrowing) {
    for (const double percent : {30, 50, 70}) {
        const Narrowing narrowing = measured(tubeNarrowedBy(percent / 100));
        EXPECT_NEAR(narrowing.percent, percent, 8);
        EXPECT_NEAR(narrowing.referenceDiameter, 2 * healthyRadius, 0.7);
    }
}

TEST(Lumen, FindsLittleInASmoothTube) {
    EXPECT_LT(measured(tubeNarrowedBy(0)).percent, 15);
}

TEST(Centreline, RunsDownstreamThroughTheLargerBranch) {
    cv::Mat1b lumen = cv::Mat1b::zeros(200, 200);
    cv::line(lumen, {100, 190}, {100, 110}, 255, 13);
    cv::line(lumen, {100, 110}, {40, 20}, 255, 11);
    cv::line(lumen, {100, 110}, {170, 20}, 255, 5);
    cv::Mat1b generation = cv::Mat1b::zeros(lumen.size());
    generation.rowRange(0, 105) = 1;

    const auto vessels = traceCentrelines(lumen, generation);
    ASSERT_EQ(vessels.size(), 2);
    EXPECT_LT(cv::norm(vessels[0].front() - cv::Point2f(100, 190)), 8);
    EXPECT_LT(cv::norm(vessels[0].back() - cv::Point2f(40, 20)), 8);
    EXPECT_LT(cv::norm(vessels[1].back() - cv::Point2f(170, 20)), 8);
}

}  // namespace
}  // namespace cathlens::test
