#include <numeric>
#include <opencv2/imgproc.hpp>

#include "cohorts/CohortReader.h"
#include "files/Files.h"
#include "simulation/SimulatedCohort.h"
#include "support/Support.h"
#include "training/SideItems.h"
#include "training/SynSeqLearner.h"
#include "training/SynSeqTraining.h"

namespace cathlens::test {
namespace {

SynSeqRecipe tinyRecipe() {
    return {.architecture = {.width = 2, .inputSize = 32, .clipLength = 2},
            .epochs = {2, 1, 2},
            .peakRates = {1e-2, 1e-2, 1e-3}};
}

class SynSeqTraining : public testing::Test {
protected:
    SynSeqTraining() {
        simulateCohort({.studies = 14, .seed = 11, .size = 64, .framesPerSecond = 1}, folder.path() / "cohort");
        cohort = readCohort({.folder = folder.path() / "cohort", .decoderProgram = decoderProgram()}, {}, {});
    }

    auto train(const std::string& work, const Progress& progress = {}) {
        return trainSynSeq(cohort, splitCohort(cohort, SplitScheme::automatic), recipe,
                           {folder.path() / work, decoderProgram(), Device::cpu, std::chrono::seconds(0)}, progress);
    }

    Scratch folder;
    Cohort cohort;
    SynSeqRecipe recipe = tinyRecipe();
};

TEST_F(SynSeqTraining, EndsTheSameHoweverOftenItIsStopped) {
    const auto straight = train("straight");
    int stops = 0;
    for (std::map<std::string, Weights> resumed; resumed.empty();) {
        int steps = 0;
        try {
            resumed =
                train("stopped",
                      {{}, [&](const ProgressStep& /*step*/) { steps = steps < 3 ? steps + 1 : throw Cancelled(); }});
            EXPECT_TRUE(resumed == straight);
        } catch (const Cancelled&) {
            ++stops;
        }
    }
    EXPECT_GT(stops, 10);
    const auto curve = [&](const char* work) {
        return readFile(folder.path() / work / "fold-1/right-joint/losses.csv", 1);
    };
    EXPECT_EQ(curve("stopped"), curve("straight"));

    recipe.seed = 2;
    EXPECT_TRUE(train("reseeded") != straight);
}

TEST_F(SynSeqTraining, DoesNotResumeWithOtherSettingsOrScores) {
    train("work");
    recipe.sampleWeights = false;
    EXPECT_TRUE(failsWith("is from a run of SynSeq, width 2", [&] { train("work"); }));
    recipe.sampleWeights = true;
    for (CohortStudy& study : cohort.studies) {
        study.left.score = 3;
    }
    EXPECT_TRUE(failsWith("use those options or another folder", [&] { train("work"); }));
}

TEST(SideItems, AreWeightedByRarityAndDrawnEvenlyFromHealthyAndDiseased) {
    Cohort cohort;
    for (const double score : {0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 7.0, 7.5, 20.0}) {
        cohort.studies.push_back({.left = {score, std::vector<cathlens::Run>(6)}});
    }
    cohort.studies.push_back({.left = {std::nullopt, std::vector<cathlens::Run>(2)}});
    cohort.studies.push_back({.left = {5, {}}});
    std::vector<size_t> all(cohort.studies.size());
    std::iota(all.begin(), all.end(), 0);
    const SideItems items(cohort, all, Side::left, Stage::joint, {.batchSize = 1000});
    ASSERT_EQ(items.all().size(), 9);
    EXPECT_EQ(items.all()[0].weight, 1.0 / 6);
    EXPECT_EQ(items.all()[7].weight, 0.5);
    EXPECT_EQ(items.all()[8].weight, 1);
    EXPECT_EQ(SideItems(cohort, all, Side::left, Stage::backbone, {}).all().size(), 54);

    Chance chance{1};
    const auto batch = items.drawBatch(chance);
    EXPECT_NEAR(static_cast<double>(std::ranges::count(batch, 0, &Item::score)), 500, 50);
    EXPECT_TRUE(std::ranges::all_of(
        batch, [](const Item& item) { return item.runs.size() == 4 && std::ranges::is_sorted(item.runs); }));
}

TEST(Augmentation, MovesEveryFrameAlikeAndWithinThePapersLimits) {
    cv::Mat1b frame(200, 200, 100);
    frame(cv::Rect(145, 95, 10, 10)) = 200;
    std::vector untouched{frame};
    Augmentation().applyTo(untouched);
    EXPECT_EQ(cv::norm(untouched.front(), frame), 0);

    Chance chance{1};
    double furthest = 0;
    for (int trial = 0; trial < 50; ++trial) {
        std::vector frames{frame, frame};
        Augmentation::forAngiograms(chance).applyTo(frames);
        EXPECT_EQ(cv::norm(frames[0], frames[1]), 0);
        EXPECT_NEAR(frames[0](100, 60), 100, 10.5);
        const cv::Moments spot = cv::moments(frames[0] > 150);
        furthest = std::max(furthest, cv::norm(cv::Point2d(spot.m10, spot.m01) / spot.m00 - cv::Point2d(149.5, 99.5)));
    }
    EXPECT_GT(furthest, 5);
    EXPECT_LT(furthest, 20);
}

std::vector<Example> darkMeansDiseased() {
    std::vector<Example> batch;
    for (const double score : {0, 35}) {
        GreyPlane frame{32, 32, std::vector<std::uint8_t>(1024, 160)};
        std::fill_n(frame.values.begin(), static_cast<int>(10 * score), 20);
        batch.push_back({{Clip{frame}}, score});
    }
    return batch;
}

TEST(SynSeqLearner, LearnsInBothPrecisions) {
    for (const Precision precision : {Precision::fp32, Precision::bf16}) {
        SynSeqRecipe recipe = tinyRecipe();
        recipe.precision = precision;
        recipe.diseaseLossWeight = 0.01;
        SynSeqLearner learner(recipe, bestDevice(), 1);
        learner.begin(Stage::joint);
        for (int step = 0; step < 150; ++step) {
            learner.learn(darkMeansDiseased(), oneCycle(step, 150, 0.02));
        }
        const auto answers = learner.answer(darkMeansDiseased());
        EXPECT_GT(present(answers[1].score), present(answers[0].score) + 15);
    }
}

TEST(SynSeqLearner, ChangesOnlyThePartThatItsStageTrains) {
    for (const auto& [stage, part] : {std::pair{Stage::backbone, "model."}, {Stage::frozen, "lstm."}}) {
        SynSeqLearner learner(tinyRecipe(), Device::cpu, 1);
        const Weights before = learner.weights();
        learner.begin(stage);
        learner.learn(darkMeansDiseased(), {0.01, 0.9});
        for (const auto& [name, array] : learner.weights()) {
            if (name.ends_with("weight") || name.starts_with("lstm.") || name.ends_with("running_mean")) {
                EXPECT_EQ(array != before.at(name), name.starts_with(part)) << name;
            }
        }
    }
}

}  // namespace
}  // namespace cathlens::test
