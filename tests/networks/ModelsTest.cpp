// Needs LibTorch and GoogleTest alone, so that it also builds on a bare CUDA host.

#include <gtest/gtest.h>

#include "errors/InputError.h"
#include "networks/AnatomyModel.h"
#include "networks/AnatomyNet.h"
#include "networks/Classifier.h"
#include "networks/ClassifierNet.h"
#include "networks/RegressorModel.h"
#include "networks/Seeded.h"
#include "networks/SynSeqNet.h"

namespace cathlens::test {
namespace {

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

TEST(Networks, AverageTheProbabilitiesOfAClassifiersFolds) {
    torch::manual_seed(1);
    ClassifierArchitecture architecture{.width = 2, .inputSize = 64};
    const std::array folds{weightsOf(ClassifierNet(architecture)), weightsOf(ClassifierNet(architecture))};
    const std::vector stacks(1, randomFrames(3));
    const auto probabilityOf = [&](const Classifier& classifier) {
        return classifier.decide(*classifier.look(stacks)).probability;
    };
    const double first = probabilityOf({architecture, folds[0], Device::cpu});
    const double second = probabilityOf({architecture, folds[1], Device::cpu});
    architecture.folds = 2;
    ASSERT_GT(std::abs(first - second), 1e-3);
    EXPECT_NEAR(probabilityOf({architecture, [&](int fold) { return folds.at(fold); }, Device::cpu}),
                (first + second) / 2, 1e-6);
}

TEST(Networks, SeeAVesselAndNotTheShadingInAFlattenedFrame) {
    const auto ramp = torch::arange(100, 228, 2).expand({64, 64}).clone();
    ramp.select(0, 20).sub_(40);
    const ClassifierNet network({.width = 1, .inputSize = 64, .flattened = true});
    const auto image =
        network.imagesOf(std::vector(1, Clip{planeOf<std::uint8_t>(ramp)}), torch::kCPU)[0][0].slice(1, 4, 60);
    EXPECT_LT(image[50].abs().max().item<float>(), 1e-4);
    EXPECT_LT(image[20].max().item<float>(), -2);
}

TEST(Networks, RefuseWeightsOfAnotherShape) {
    const Weights narrow = weightsOf(SynSeqNet({.width = 2}));
    const auto ofFold = [&](int /*fold*/) { return Weights(narrow); };
    EXPECT_NO_THROW(RegressorModel({.width = 2}, ofFold, Device::cpu));
    EXPECT_THROW(RegressorModel({.width = 4}, ofFold, Device::cpu), InputError);
    EXPECT_THROW(AnatomyModel({}, narrow, narrow, Device::cpu), InputError);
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
    const AnatomyArchitecture architecture{.inputSize = 64, .widths = {4, 4, 4}, .stripWidth = 0};
    const AnatomyModel model(architecture, weightsOf(AnatomyNet(architecture)), {}, Device::cpu);
    const auto classes = model.outline(randomFrames(1).front(), std::vector<std::int64_t>{3, 20}).segmentClass.values;
    EXPECT_EQ(std::ranges::count(classes, 3) + std::ranges::count(classes, 20), 64 * 64);
}

}  // namespace
}  // namespace cathlens::test
