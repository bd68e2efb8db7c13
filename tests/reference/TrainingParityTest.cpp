// Training and its statistics, against what make_training_oracle.py got from PyTorch, SciPy and scikit-learn.

#include <nlohmann/json.hpp>
#include <opencv2/core.hpp>

#include "files/Files.h"
#include "packs/Safetensors.h"
#include "statistics/Confusion.h"
#include "statistics/Wilcoxon.h"
#include "support/Support.h"
#include "training/SynSeqLearner.h"

namespace cathlens::test {
namespace {

std::string oracle(const std::string& name) {
    return readFile(decoderProgram().parent_path().parent_path() / "tests/training-oracle" / name, 200);
}

nlohmann::json casesOf(const char* name) {
    return nlohmann::json::parse(oracle("answers.json")).at(name);
}

std::vector<Clip> clipsIn(const WeightArray& array) {
    const auto side = static_cast<int>(array.shape[2]);
    const std::ptrdiff_t pixels = std::ptrdiff_t{side} * side;
    std::vector<Clip> clips(static_cast<size_t>(array.shape[0]));
    auto next = array.values.begin();
    for (Clip& clip : clips) {
        for (; std::ssize(clip) < array.shape[1]; next += pixels) {
            clip.push_back({side, side, {next, next + pixels}});
        }
    }
    return clips;
}

/// The largest, over the expected arrays, of the error's length as a share of the array's.
double worstError(const Weights& found, const Weights& expected) {
    double worst = 0;
    for (const auto& [name, array] : expected) {
        worst = std::max(worst, cv::norm(found.at(name).values, array.values, cv::NORM_RELATIVE | cv::NORM_L2));
    }
    return worst;
}

TEST(TrainingParity, OneJointStepAtThePapersSize) {
    const Weights step = parseSafetensors(oracle("step.safetensors"));
    const std::vector<Clip> clips = clipsIn(step.at("clips"));
    SynSeqLearner learner({}, Device::cpu, 1);
    learner.load(parseSafetensors(oracle("before.safetensors")));
    learner.begin(Stage::joint);
    const double loss = learner.learn(
        std::vector<Example>{{{clips[0], clips[1]}, 27.5, 1.0 / 3}, {{clips[2]}, 0, 1.0 / 8}}, {1e-3, 0.85});

    const Weights gradients = parseSafetensors(oracle("gradients.safetensors"));
    EXPECT_NEAR(loss, step.at("loss").values[0], 1e-5);
    EXPECT_EQ(learner.gradients().size(), gradients.size());
    EXPECT_LT(worstError(learner.gradients(), gradients), 1e-2);
    EXPECT_LT(worstError(learner.weights(), parseSafetensors(oracle("after.safetensors"))), 1e-5);
}

TEST(TrainingParity, OneCycle) {
    const auto schedule = casesOf("schedule");
    int step = 0;
    for (const auto& expected : schedule) {
        const Pace pace = oneCycle(step++, static_cast<int>(schedule.size()), 1e-4);
        EXPECT_NEAR(pace.learningRate, expected[0], 1e-15);
        EXPECT_NEAR(pace.momentum, expected[1], 1e-12);
    }
    EXPECT_EQ(step, 47);
}

TEST(TrainingParity, Wilcoxon) {
    for (const auto& expected : casesOf("wilcoxon")) {
        EXPECT_NEAR(present(wilcoxonBelowZero(expected["differences"])), expected["p"], 1e-12);
    }
    EXPECT_FALSE(wilcoxonBelowZero({0, 0}));
}

TEST(TrainingParity, Confusion) {
    for (const auto& expected : casesOf("confusion")) {
        Confusion confusion(3);
        for (size_t index = 0; index < expected["truth"].size(); ++index) {
            confusion.add(expected["truth"][index], expected["predicted"][index]);
        }
        const std::vector figures{confusion.macroPrecision(), confusion.macroRecall(), confusion.macroF1(),
                                  confusion.weightedF1()};
        EXPECT_LT(cv::norm(figures, expected["figures"].get<std::vector<double>>()), 1e-12);
    }
}

}  // namespace
}  // namespace cathlens::test
