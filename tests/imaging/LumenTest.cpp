#include <opencv2/imgproc.hpp>

#include "imaging/VesselGauge.h"
#include "support/Support.h"

namespace cathlens::test {
namespace {

constexpr double healthyRadius = 7;

/// The middle of the tube, so far from its narrowing, in pixels from the top left corner.
cv::Point2f onTube(float along, float across = 0) {
    return {256.5F + 0.6F * along + 0.8F * across, 256.5F + 0.8F * along - 0.6F * across};
}

/// The shadow of a round, slanting tube that narrows at the middle, over a sloping background, with blur and noise.
cv::Mat1b tubeNarrowedBy(double share) {
    cv::Mat1f shadow(512, 512);
    for (int y = 0; y < shadow.rows; ++y) {
        for (int x = 0; x < shadow.cols; ++x) {
            const double along = 0.6 * (x - 256) + 0.8 * (y - 256);
            const double across = 0.8 * (x - 256) - 0.6 * (y - 256);
            const double radius = healthyRadius * (1 - share * std::exp(-std::pow(along / 14, 4)));
            const double chord = std::sqrt(std::max(0.0, radius * radius - across * across));
            shadow(y, x) = static_cast<float>((134 + x / 8.0) * std::exp(-0.06 * chord));
        }
    }
    cv::GaussianBlur(shadow, shadow, {}, 0.8);
    cv::Mat1f noise(shadow.size());
    cv::RNG(1).fill(noise, cv::RNG::NORMAL, 0, 3);
    return cv::Mat1f(shadow + noise);
}

VesselContour contourIn(const cv::Mat1b& picture) {
    return present(VesselGauge(picture).between(onTube(-70, 4), onTube(70, -4)));
}

TEST(Lumen, MeasuresAKnownNarrowing) {
    for (const double percent : {30, 50, 70, 85}) {
        const VesselContour contour = contourIn(tubeNarrowedBy(percent / 100));
        const VesselFigures figures = figuresOf(contour);
        EXPECT_NEAR(figures.percent(), percent, 8);
        EXPECT_NEAR(figures.referenceDiameter(), 2 * healthyRadius, 0.7);
        EXPECT_NEAR(figures.lesionLength(), 2 * 14 * std::pow(std::log(percent / 15), 0.25), 6);
        EXPECT_LT(cv::norm(contour.centre(figures.tightest) - onTube(0)), 10);
    }
}

TEST(Lumen, FindsLittleInASmoothTube) {
    EXPECT_LT(figuresOf(contourIn(tubeNarrowedBy(0))).percent(), 15);
}

TEST(Lumen, MeasuresTheSameInLargerOrOblongPixels) {
    for (const cv::Point2f zoom : {cv::Point2f(2, 2), cv::Point2f(1, 2)}) {
        cv::Mat1b picture;
        cv::resize(tubeNarrowedBy(0.5), picture, {}, zoom.x, zoom.y, cv::INTER_CUBIC);
        const auto at = [&](float along) { return cv::Point2f(onTube(along).x * zoom.x, onTube(along).y * zoom.y); };
        const double pixelWidth = zoom.y / zoom.x;
        const auto contour = present(VesselGauge(picture, pixelWidth).between(at(-70), at(70)));
        EXPECT_NEAR(figuresOf(contour, pixelWidth).referenceDiameter(), 4 * healthyRadius, 1.4);
        EXPECT_NEAR(figuresOf(contour, pixelWidth).percent(), 50, 8);
    }
}

TEST(Lumen, IsNotFoundWhereThereIsNoVessel) {
    const VesselGauge gauge(tubeNarrowedBy(0));
    EXPECT_FALSE(gauge.between({400, 40}, {440, 60}));
    EXPECT_FALSE(gauge.between(onTube(0), onTube(0)));
    EXPECT_FALSE(VesselGauge(cv::Mat1b::zeros(2, 900)).between({-5, -5}, {2000, 2000}));
}

TEST(Lumen, FollowsAnEdgeOrAReferenceThatIsMoved) {
    VesselContour contour = contourIn(tubeNarrowedBy(0));
    const size_t middle = contour.sectionNearest(onTube(0));
    contour.references = {5, contour.sections.size() - 5};
    contour.pullEdge(0, contour.centre(middle));
    EXPECT_EQ(figuresOf(contour).tightest, middle);
    EXPECT_NEAR(figuresOf(contour).percent(), 50, 4);

    contour = contourIn(tubeNarrowedBy(0.5));
    contour.moveReference(1, onTube(0));
    EXPECT_LT(figuresOf(contour).percent(), 20) << "a narrowed reference hides the narrowing";
    contour.moveReference(0, onTube(60));
    EXPECT_LT(contour.references[0], contour.references[1]);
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
