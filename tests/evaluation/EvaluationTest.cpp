#include "evaluation/Evaluation.h"

#include "support/Support.h"

namespace cathlens::test {
namespace {

TEST(Evaluation, JudgesTheDiseaseHeadOnEverySideWithAKnownScore) {
    const CohortStudy first{.total = 9, .left = {9}, .right = {0}};
    const CohortStudy second{.total = 4, .left = {4}};
    const auto side = [](double one, double other) {
        return SidePrediction{.foldScores = {0, 0}, .diseaseProbabilities = {one, other}};
    };
    Method method;
    method.predictions.studies = {{&first, side(0.9, 0.4), side(0.1, 0.2)}, {&second, side(0.6, 0.2), side(1, 1)}};
    const auto report = evaluationOf(std::span(&method, 1))["methods"][0];
    EXPECT_EQ(report["folds"][0]["disease_head"]["f1"], 1);
    EXPECT_EQ(report["folds"][1]["disease_head"]["f1"], 0.25);
    EXPECT_DOUBLE_EQ(report["ensemble"]["disease_head"]["accuracy"], 2.0 / 3);
}

TEST(HeatOnLesions, ComparesHotSharesInTheMapNearestTheKeyFrame) {
    cv::Mat1b vessel(40, 40, uchar{0});
    vessel.row(20) = 6;
    cv::Mat1b lesion(40, 40, uchar{0});
    lesion.row(20).colRange(0, 10) = 255;
    cv::Mat1f leftHalf(40, 40, 0.4F);
    leftHalf.colRange(0, 20) = 1;
    const cv::Mat1f rightHalf = 1.4 - leftHalf;

    HeatOnLesions tally;
    tally.add({rightHalf, {}, {}, leftHalf, {}}, 4, lesion, vessel);
    tally.add({leftHalf}, 0, cv::Mat1b(40, 40, uchar{0}), vessel);
    EXPECT_EQ(tally.runs(), 1);
    EXPECT_EQ(tally.onLesions(), 1);
    EXPECT_EQ(tally.onHealthyVessel(), 1.0 / 3);
    EXPECT_FALSE(HeatOnLesions().onLesions());
}

}  // namespace
}  // namespace cathlens::test
