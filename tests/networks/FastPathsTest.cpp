// Every device and precision that this machine has, against the modules that training runs.

#include <gtest/gtest.h>

#include "networks/AnatomyModel.h"
#include "networks/AnatomyNet.h"
#include "networks/Batches.h"
#include "networks/Classifier.h"
#include "networks/ClassifierNet.h"
#include "networks/RegressorModel.h"
#include "networks/Seeded.h"
#include "networks/SynSeqNet.h"

namespace cathlens::test {
namespace {

double errorOf(const torch::Tensor& actual, const torch::Tensor& expected) {
    return ((actual.cpu() - expected).norm() / expected.norm()).item<double>();
}

class FastPath : public testing::TestWithParam<std::tuple<Device, Precision>> {
protected:
    void SetUp() override {
        const bool hasDevice = device == Device::cpu || bestDevice() == device;
        if (!hasDevice ||
            (precision != Precision::fp32 && std::ranges::count(fasterPrecisions(device), precision) == 0)) {
            GTEST_SKIP() << "this machine does not have it";
        }
        torch::manual_seed(1);
    }

    template <typename Network>
    void expectSameActivations(const auto& architecture, const torch::Tensor& inputs) {
        Network trained(architecture);
        const auto frozen = frozenNetwork<Network>(architecture, enliven(trained), arithmetic);
        const double error = errorOf(frozen->activations(inputs.to(torchDevice(device))), trained.activations(inputs));
        EXPECT_LT(error, tolerance);
        EXPECT_GE(error, precision == Precision::fp32 ? 0 : tolerance / 100) << "it ran in a slower precision";
    }

    Device device = std::get<Device>(GetParam());
    Precision precision = std::get<Precision>(GetParam());
    Arithmetic arithmetic{device, precision};
    /// Relative, and a few times the precision's own rounding error.
    double tolerance = std::array{1e-4, 4e-3, 3e-2, 8e-2}.at(static_cast<size_t>(precision));
};

TEST_P(FastPath, RunsResNet50) {
    expectSameActivations<ClassifierNet>(ClassifierArchitecture{.width = 8}, torch::randn({2, 3, 70, 70}));
    expectSameActivations<ClassifierNet>(ClassifierArchitecture{.width = 3, .channels = 5},
                                         torch::randn({1, 5, 33, 33}));
}

TEST_P(FastPath, RunsR3d18) {
    expectSameActivations<SynSeqNet>(RegressorArchitecture{.width = 8}, torch::randn({2, 1, 11, 50, 50}));
    expectSameActivations<SynSeqNet>(RegressorArchitecture{.width = 8, .clipLength = 1},
                                     torch::randn({1, 1, 1, 64, 64}));
    RegressorArchitecture mvl{.width = 8};
    mvl.normaliseAsImageNet();
    expectSameActivations<SynSeqNet>(mvl, torch::randn({1, 3, 8, 33, 33}));
}

TEST_P(FastPath, GlancesAtManyFramesAsTheTrainedNetworkDoesAtEach) {
    const AnatomyArchitecture architecture{.inputSize = 64, .widths = {8, 8, 16}, .stripWidth = 0};
    AnatomyNet trained(architecture);
    const AnatomyModel model(architecture, enliven(trained), {}, arithmetic);
    const auto frames = randomFrames(51);
    std::vector<float> right;
    std::ranges::transform(model.glance(frames.size(), [&](size_t frame) { return frames[frame]; }),
                           std::back_inserter(right), &FrameGlance::rightProbability);
    const auto features = trained.forward(resizedFrames(frames, 64, torch::kCPU)).sideFeatures.mean({2, 3});
    EXPECT_LT(errorOf(torch::tensor(right), trained.side(features).softmax(1).select(1, 1)), tolerance);
}

TEST_P(FastPath, ClassifiesManyFramesAsItDoesEachAlone) {
    const ClassifierArchitecture architecture{.width = 8, .inputSize = 64};
    ClassifierNet trained(architecture);
    const Weights weights = enliven(trained);
    const Classifier exact(architecture, weights, Device::cpu);
    const auto frames = randomFrames(51);
    const auto verdicts =
        Classifier(architecture, weights, arithmetic)
            .classify(frames.size(), [&](size_t frame) { return frames[frame]; }, Classifier::Evidence::wanted);
    ASSERT_EQ(verdicts.size(), frames.size());
    const auto heatOf = [](const Verdict& verdict) {
        return torch::tensor(verdict.evidence[1].values) - torch::tensor(verdict.evidence[0].values);
    };
    for (const size_t frame : {0, 47, 50}) {
        const Verdict alone = exact.decide(*exact.look(std::vector(1, Clip{frames[frame]})));
        EXPECT_NEAR(verdicts[frame].probability, alone.probability, tolerance);
        EXPECT_LT(errorOf(heatOf(verdicts[frame]), heatOf(alone)), 4 * tolerance);
    }
}

TEST_P(FastPath, ScoresClipsInTheirOrder) {
    const RegressorArchitecture architecture{.width = 8, .inputSize = 64, .scoreScale = 1};
    SynSeqNet trained(architecture);
    trained.named_parameters()["lstm.weight_hr_l0"].detach().fill_(0.1);
    trained.named_parameters()["lstm.bias_ih_l0"].detach().fill_(2);
    const RegressorModel model(architecture, [&](int /*fold*/) { return enliven(trained); }, arithmetic);
    const std::array clips{randomFrames(8), Clip(8, {70, 90, std::vector<std::uint8_t>(6300, 140)}), randomFrames(8)};
    std::vector<torch::Tensor> inputs;
    std::ranges::transform(clips, std::back_inserter(inputs),
                           [&](const Clip& clip) { return trained.inputOf(clip, torch::kCPU); });
    const auto expected =
        trained.outputs(trained.activations(torch::stack(inputs)).mean({2, 3, 4})).select(1, 1).relu();
    const auto looks = model.look(clips.size(), [&](size_t clip) { return clips.at(clip); }, [](int /*passes*/) {});
    EXPECT_LT(errorOf(torch::tensor(model.predict(looks).clipScores), expected), tolerance);
}

INSTANTIATE_TEST_SUITE_P(
    , FastPath,
    testing::Values(std::tuple(Device::cpu, Precision::fp32), std::tuple(Device::cpu, Precision::bf16),
                    std::tuple(Device::cpu, Precision::int8), std::tuple(Device::cuda, Precision::fp32),
                    std::tuple(Device::cuda, Precision::fp16)),
    [](const auto& each) {
        return std::format("{}_{}", nameOf(std::get<Device>(each.param)), nameOf(std::get<Precision>(each.param)));
    });

TEST(Batches, ShrinkUntilTheyFitAndKeepTheOrder) {
    size_t room = 3;
    const auto doubled = [&](std::span<const size_t> batch, size_t batchSize) {
        TORCH_CHECK_WITH(OutOfMemoryError, batchSize <= room, "CUDA out of memory");
        std::vector<size_t> results(batch.size());
        std::ranges::transform(batch, results.begin(), [](size_t value) { return 2 * value; });
        return results;
    };
    EXPECT_EQ(mapInBatches<size_t>(5, 8, std::identity(), doubled), (std::vector<size_t>{0, 2, 4, 6, 8}));
    room = 0;
    EXPECT_THROW(mapInBatches<size_t>(5, 8, std::identity(), doubled), c10::OutOfMemoryError);
}

/// Takes all the memory that it can get, in ever smaller pieces.
std::vector<torch::Tensor> fillGpu() {
    std::vector<torch::Tensor> filling;
    for (std::int64_t bytes = std::int64_t{1} << 33; bytes >= 1 << 19;) {
        try {
            filling.push_back(torch::empty(bytes, torch::device(torch::kCUDA).dtype(torch::kUInt8)));
        } catch (const c10::OutOfMemoryError&) {
            bytes /= 2;
        }
    }
    return filling;
}

TEST(Batches, FitInWhatAGpuHasLeftOrSayThatItIsFull) {
    if (bestDevice() != Device::cuda) {
        GTEST_SKIP() << "no CUDA device";
    }
    torch::manual_seed(1);
    const ClassifierArchitecture architecture{.width = 16, .inputSize = 1024};
    ClassifierNet trained(architecture);
    const Classifier classifier(architecture, enliven(trained), Device::cuda);
    const auto frames = randomFrames(5);
    const auto lastLogOdds = [&] {
        return classifier.classify(
                             5, [&](size_t frame) { return frames[frame]; }, Classifier::Evidence::unwanted)
            .back()
            .logOdds;
    };
    const double withRoom = lastLogOdds();
    // One frame needs about 60 MB, and a batch 3 GB.
    auto spare = torch::empty(400 << 20, torch::device(torch::kCUDA).dtype(torch::kUInt8));
    const auto filling = fillGpu();
    try {
        lastLogOdds();
        ADD_FAILURE() << "it ran on a full GPU";
    } catch (const std::exception& error) {
        EXPECT_EQ(gpuFailureIn(error), "ran out of memory");
    }
    spare.reset();
    EXPECT_NEAR(lastLogOdds(), withRoom, 1e-3 * std::max(1.0, std::abs(withRoom)));
}

}  // namespace
}  // namespace cathlens::test
