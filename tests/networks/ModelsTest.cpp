// Needs LibTorch and GoogleTest alone, so that it also builds on a bare CUDA host.

#include <gtest/gtest.h>

#include "errors/InputError.h"
#include "networks/AnatomyModel.h"
#include "networks/AnatomyNet.h"
#include "networks/RegressorModel.h"
#include "networks/SynSeqNet.h"
#include "networks/TreatmentModel.h"
#include "networks/TreatmentNet.h"

namespace cathlens::test {
namespace {

std::vector<GreyPlane> randomFrames(int count) {
    std::vector<GreyPlane> frames;
    std::ranges::transform(torch::randint(256, {count, 70, 90}).unbind(), std::back_inserter(frames),
                           planeOf<std::uint8_t>);
    return frames;
}

std::int64_t parameterCount(const torch::nn::Module& network) {
    std::int64_t count = 0;
    for (const auto& parameter : network.parameters()) {
        count += parameter.numel();
    }
    return count;
}

TEST(Networks, ResNet50HasThePublishedSizeLessItsClassifier) {
    EXPECT_EQ(parameterCount(ResNet50(64)), 25'557'032 - 2'049'000);
}

TEST(Networks, RefuseWeightsOfAnotherShape) {
    const Weights narrow = weightsOf(SynSeqNet({.width = 2}));
    const auto ofFold = [&](int /*fold*/) { return Weights(narrow); };
    EXPECT_NO_THROW(RegressorModel({.width = 2}, ofFold, Device::cpu));
    EXPECT_THROW(RegressorModel({.width = 4}, ofFold, Device::cpu), InputError);
    EXPECT_THROW(AnatomyModel({}, narrow, Device::cpu), InputError);
}

TEST(Networks, ConvolveASingleFrameAsAClipOfOne) {
    torch::manual_seed(1);
    SynSeqNet network({.width = 2});
    network.eval();
    // With the outer slices of every kernel at zero, later frames have no effect on the first.
    for (const auto& kernel : network.parameters()) {
        if (kernel.dim() == 5 && kernel.size(2) == 3) {
            kernel.detach().slice(2, 0, 3, 2).zero_();
        }
    }
    const auto clip = torch::randn({1, 1, 16, 40, 40});
    const auto alone = network.activations(clip.narrow(2, 0, 1));
    EXPECT_TRUE(alone.abs().sum().item<float>() > 0 &&
                alone.allclose(network.activations(clip).narrow(2, 0, 1), 1e-4, 1e-6));
}

TEST(Networks, OutlineOnlyTheAllowedSegments) {
    torch::manual_seed(1);
    const AnatomyArchitecture architecture{.inputSize = 64, .widths = {4, 4, 4}};
    const AnatomyModel model(architecture, weightsOf(AnatomyNet(architecture)), Device::cpu);
    const auto classes = model.outline(randomFrames(1).front(), std::vector<std::int64_t>{3, 20}).segmentClass.values;
    EXPECT_EQ(std::ranges::count(classes, 3) + std::ranges::count(classes, 20), 64 * 64);
}

TEST(Networks, GiveTheSameAnswersOnCuda) {
    if (bestDevice() != Device::cuda) {
        GTEST_SKIP() << "no CUDA device";
    }
    torch::manual_seed(1);
    const auto frames = randomFrames(8);
    const Weights anatomy = weightsOf(AnatomyNet({}));
    const Weights regressor = weightsOf(SynSeqNet({.width = 8}));
    const Weights treatment = weightsOf(TreatmentNet(8, 1));
    const auto answersOn = [&](Device device) {
        const TreatmentModel classifier({.width = 8, .clinicalMeans = {0}, .clinicalDeviations = {1}}, treatment,
                                        device);
        const RegressorModel synSeq(
            {.width = 8, .inputSize = 64, .scoreScale = 1}, [&](int) { return Weights(regressor); }, device);
        return torch::tensor(std::vector<double>{
            AnatomyModel({}, anatomy, device).glance(frames[0]).rightProbability,
            synSeq.predict(
                      2, [&](size_t) { return std::vector(frames); }, [] {})
                .score,
            classifier.predict(std::span(frames).first<3>(), std::array{std::optional(1.0)}).cabgProbability});
    };
    EXPECT_TRUE(answersOn(Device::cuda).allclose(answersOn(Device::cpu), 0, 1e-3));
}

}  // namespace
}  // namespace cathlens::test
