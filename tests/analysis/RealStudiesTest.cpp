// The shipped pack on angiograms from hospitals that it was not trained on.

#include <numbers>
#include <opencv2/imgproc.hpp>

#include "analysis/Analyser.h"
#include "analysis/Planes.h"
#include "decoding/StudyFinder.h"
#include "support/MemoryFrames.h"
#include "support/Support.h"

namespace cathlens::test {
namespace {

class RealStudies : public WithRealData {
protected:
    Study open(const std::string& name) { return findStudies(std::array{data(name)}, decoder).studies.at(0); }

    std::vector<cv::Mat> framesOf(const cathlens::Run& run) {
        std::vector<cv::Mat> frames(static_cast<size_t>(run.frameCount));
        std::ranges::generate(frames, [&, frame = 0]() mutable { return decoder.frame(run, frame++); });
        return frames;
    }

    Findings analyse(const Study& study, FrameSource& frames) const {
        return Analyser(models, frames, study).analyse({});
    }

    Decoder decoder{decoderProgram()};
    Models models = loadModels({.libraries = {shippedPacks()}});
};

/// Squeezes the picture across the middle of `segment`, which is not how training paints its narrowings.
cv::Mat narrowed(const cv::Mat1b& picture, const cv::Mat1b& segment, double severity) {
    constexpr double halfLength = 24;
    std::vector<cv::Point> pixels;
    cv::findNonZero(segment, pixels);
    if (pixels.size() < 500) {
        return picture;
    }
    // The middle row's pixels are across the artery, because the mid RCA runs down the picture.
    const cv::Point middle = pixels[pixels.size() / 2];
    std::erase_if(pixels, [&](cv::Point pixel) { return cv::norm(pixel - middle) > halfLength; });
    cv::Vec4f axis;
    cv::fitLine(pixels, axis, cv::DIST_L2, 0, 0.01, 0.01);
    const cv::Point2d along(axis[0], axis[1]);
    const cv::Point2d across(-along.y, along.x);
    const double radius = static_cast<double>(pixels.size()) / (4 * halfLength) + 2;

    cv::Mat2f sources(picture.size());
    sources.forEach([&](cv::Vec2f& source, const int* at) {
        const cv::Point2d pixel(at[1], at[0]);
        const cv::Point2d offset = pixel - cv::Point2d(axis[2], axis[3]);
        const double phase = std::min(1.0, std::abs(offset.dot(along)) / halfLength);
        const double left = radius * (1 - severity * (1 + std::cos(std::numbers::pi * phase)) / 2);
        const double out = std::abs(offset.dot(across));
        const double pull =
            (radius - left) * (out < left ? out / left : std::max(0.0, (3 * radius - out) / (3 * radius - left)));
        source = cv::Point2f(pixel + across * std::copysign(pull, offset.dot(across)));
    });
    cv::Mat result;
    cv::remap(picture, result, sources, cv::noArray(), cv::INTER_LINEAR);
    return result;
}

TEST_F(RealStudies, ASmoothRightCoronaryScoresZero) {
    for (const char* patient : {"studies/patient-3", "studies/patient-7"}) {
        EXPECT_EQ(std::get<Draft>(analyse(open(patient), decoder).draft).scores.right, Points()) << patient;
    }
}

TEST_F(RealStudies, APaintedNarrowingIsDraftedOnceInItsSegment) {
    const Study original = open("studies/patient-3");
    const AnatomyModel& model = std::get<Installed<AnatomyModel>>(models.anatomy).model;
    MemoryFrames painted;
    Study study;
    for (const auto& run : {original.runs.at(0), original.runs.at(4)}) {
        auto frames = framesOf(run);
        for (cv::Mat& frame : frames) {
            frame = narrowed(frame, outlineFrame(model, frame, Side::right).segments == 2, 0.7);
        }
        study.runs.push_back(painted.add(frames, 133.3, run));
    }
    const auto expectTheLesion = [](const Findings& findings) {
        const auto& draft = std::get<Draft>(findings.draft);
        ASSERT_EQ(draft.lesions.size(), 1);
        EXPECT_EQ(draft.lesions[0].lesion.segments(), std::set{Segment::s2});
        EXPECT_NEAR(draft.lesions[0].lesion.percent, 70, 12);
        EXPECT_EQ(std::ssize(draft.lesions[0].lesion.runs()),
                  std::ranges::count_if(findings.runs, &RunFindings::isUsed));
        EXPECT_EQ(draft.scores.right, Points::nearest(2));
    };
    Analyser analyser(models, painted, study);
    expectTheLesion(analyser.analyse({}));

    // The filter doubts the first run, an RAO cranial view. Once a reader names its side, the two views must merge.
    const Findings both = analyser.analyse({.runs = {{study.runs[0].id, {.side = Side::right}}}});
    EXPECT_TRUE(std::ranges::all_of(both.runs, &RunFindings::isUsed));
    expectTheLesion(both);
}

TEST_F(RealStudies, FramesWithoutContrastMoveTheKeyFrameByTheirNumber) {
    const Study original = open("studies/patient-3");
    for (const auto& run : original.runs) {
        MemoryFrames source;
        auto frames = framesOf(run);
        Study study{.runs = {source.add(frames)}};
        frames.insert(frames.begin(), 30, frames.front().clone());
        study.runs.push_back(source.add(frames));
        const auto runs = analyse(study, source).runs;
        EXPECT_EQ(present(runs[1].keyFrame), present(runs[0].keyFrame) + 30);
        EXPECT_EQ(runs[1].confidence, runs[0].confidence);
        EXPECT_EQ(runs[1].reasonNotUsed, runs[0].reasonNotUsed);
    }
}

TEST_F(RealStudies, OtherMakersCoronariesAreUsedAndBalloonRunsAreNot) {
    EXPECT_TRUE(analyse(open("vendor/rubo/0002.DCM"), decoder).runs.at(0).isUsedFor(Side::right));
    EXPECT_TRUE(analyse(open("vendor/philips"), decoder).runs.at(0).isUsedFor(Side::left));
    for (const char* balloon : {"vendor/rubo/0003.DCM", "vendor/rubo/0004.DCM"}) {
        const Findings findings = analyse(open(balloon), decoder);
        EXPECT_FALSE(findings.runs.at(0).isUsed()) << balloon;
        EXPECT_TRUE(std::holds_alternative<Unavailable>(findings.draft));
    }
}

}  // namespace
}  // namespace cathlens::test
