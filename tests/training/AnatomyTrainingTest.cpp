#include "training/AnatomyTraining.h"

#include <format>
#include <opencv2/imgproc.hpp>

#include "analysis/FrameVessels.h"
#include "imaging/Pictures.h"
#include "support/Support.h"
#include "training/StripTraining.h"
#include "training/VesselPainting.h"

namespace cathlens::test {
namespace {

cv::Mat1b pictureOf(cv::Rect vessel) {
    cv::Mat1b picture(128, 128, 160);
    picture(vessel) = 80;
    return picture;
}

/// A data set in ARCADE's layout, in which the right coronary is an upright bar and the left a level one.
class AnatomyTraining : public testing::Test {
protected:
    AnatomyTraining() {
        for (const std::string half : {"syntax", "stenosis"}) {
            writePng(arcade.path() / half / "train/images/1.png", pictureOf(right));
            writePng(arcade.path() / half / "train/images/2.png", pictureOf(left));
            std::ignore = arcade.write(half + "/train/annotations/train.json",
                                       std::format(R"({{
                "images": [{{"id": 1, "file_name": "1.png"}}, {{"id": 2, "file_name": "2.png"}}],
                "annotations": [
                    {{"id": 1, "image_id": 1, "category_id": {}, "segmentation": [[58, 10, 70, 10, 70, 118, 58, 118]]}},
                    {{"id": 2, "image_id": 2, "category_id": {}, "segmentation": [[10, 58, 118, 58, 118, 70, 10, 70]]}}
                ]}})",
                                                   half == "syntax" ? 2 : 26, half == "syntax" ? 6 : 26));
        }
    }

    [[nodiscard]] Weights train(const std::string& work, const Progress& progress = {}) const {
        return trainAnatomy(readLessons(arcade.path(), recipe, {}), {}, arcade.path() / work, recipe, Device::cpu,
                            progress);
    }

    cv::Rect right{58, 10, 12, 108};
    cv::Rect left{10, 58, 108, 12};
    Scratch arcade;
    AnatomyRecipe recipe{.architecture = {.inputSize = 64, .widths = {12, 12, 12}, .stripWidth = 0},
                         .steps = 12,
                         .simulatedPatients = 0,
                         .stepsBetweenCheckpoints = 5};
};

TEST_F(AnatomyTraining, LearnsSidesAndSegments) {
    recipe.steps = 200;
    recipe.learningRate = 0.01;
    recipe.stepsBetweenCheckpoints = 200;
    const AnatomyModel model(recipe.architecture, train("work"), {}, Device::cpu);
    EXPECT_EQ(sideShownIn(model, pictureOf(right)), Side::right);
    EXPECT_EQ(sideShownIn(model, pictureOf(left)), Side::left);
    const cv::Mat1b segments = outlineFrame(model, pictureOf(right), Side::right).segments;
    EXPECT_EQ(segments(64, 64), 2);
    EXPECT_EQ(segments(64, 20), 0);
}

TEST_F(AnatomyTraining, LearnsWhereAlongAVesselItNarrows) {
    const auto narrowedAt = [&](int row) {
        LabelledFrame frame{.picture = pictureOf(right), .stenosis = cv::Mat1b::zeros(128, 128)};
        frame.picture(cv::Rect(58, row - 8, 4, 16)) = 160;
        frame.picture(cv::Rect(66, row - 8, 4, 16)) = 160;
        frame.segments = (frame.picture < 100) & 2;
        frame.stenosis(cv::Rect(58, row - 8, 12, 16)) = 255;
        return frame;
    };
    recipe.steps = 1;
    const Weights uNet = train("u-net");
    recipe.architecture.stripWidth = 4;
    recipe.stepsBetweenCheckpoints = recipe.stripSteps = 80;
    recipe.learningRate = 0.02;
    const Weights strips =
        trainStrips({.stenoses = {narrowedAt(40), narrowedAt(85)}}, arcade.path() / "strips", recipe, Device::cpu, {});

    Centreline line;
    for (int row = 0; row < 128; ++row) {
        line.emplace_back(63.5, row);
    }
    const auto along = AnatomyModel(recipe.architecture, uNet, strips, Device::cpu)
                           .readAlong(stripOf(narrowedAt(60).picture, line, {0, 128, VesselStrip::columns}));
    EXPECT_GT(along.at(60), 0.5);
    EXPECT_LT(std::max(along.at(30), along.at(90)), 0.5);
}

TEST_F(AnatomyTraining, EndsWithTheSameWeightsAfterBeingStopped) {
    const Progress stopsAtEight({}, [](const ProgressStep& step) {
        if (step.done == 8) {
            throw Cancelled();
        }
    });
    EXPECT_THROW(std::ignore = train("stopped", stopsAtEight), Cancelled);
    std::optional<int> firstStep;
    const Weights resumed =
        train("stopped", {{}, [&](const ProgressStep& step) { firstStep = firstStep.value_or(step.done); }});
    EXPECT_EQ(firstStep, 5);
    EXPECT_TRUE(resumed == train("whole"));
}

TEST_F(AnatomyTraining, RefusesTheCheckpointOfAnotherRecipe) {
    std::ignore = train("work");
    recipe.seed = 2;
    EXPECT_TRUE(failsWith("is from a run of 12 steps", [&] { std::ignore = train("work"); }));
}

TEST_F(AnatomyTraining, PaintsANarrowingIntoPictureAndOutlineAlike) {
    cv::Mat1b picture = pictureOf(right);
    cv::Mat1b categories = (picture < 100) & 2;
    cv::RNG random(1);
    ASSERT_TRUE(paintNarrowing(picture, categories, 0.7, random));
    const auto leastInARow = [](const cv::Mat1b& image) {
        cv::Mat1f sums;
        cv::reduce(image.rowRange(10, 118), sums, 1, cv::REDUCE_SUM, CV_32F);
        return std::ranges::min(std::vector<float>(sums));
    };
    EXPECT_NEAR(leastInARow(categories / 2), 0.3 * 12, 2.5);
    EXPECT_LT(leastInARow(160 - picture), 0.4 * 12 * 80) << "the shadow shrinks with the outline";
}

}  // namespace
}  // namespace cathlens::test
