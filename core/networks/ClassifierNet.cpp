#include "networks/ClassifierNet.h"

namespace cathlens {
namespace {

constexpr double dropoutRate = 0.5;

}  // namespace

ClassifierNet::ClassifierNet(ClassifierArchitecture architecture) : architecture_(std::move(architecture)) {
    namespace nn = torch::nn;
    auto joined = std::ssize(architecture_.clinicalMeans);
    if (architecture_.channels > 0) {
        backbone_ =
            register_module("backbone", std::make_shared<ResNet50>(architecture_.width, architecture_.channels));
        joined += std::int64_t{ResNet50::featuresPerWidth} * architecture_.width;
    }
    const int wide = 16 * architecture_.width;
    const int narrow = 8 * architecture_.width;
    if (architecture_.fusionHead) {
        head_ = register_module(
            "head", nn::Sequential(nn::Linear(joined, wide), nn::BatchNorm1d(wide), nn::ReLU(),
                                   nn::Dropout(dropoutRate), nn::Linear(wide, narrow), nn::BatchNorm1d(narrow)));
        shortcut_ = register_module("shortcut", nn::Linear(joined, narrow));
    } else {
        head_ = register_module("head", nn::Sequential(nn::Linear(joined, narrow)));
    }
    output_ = register_module("output", nn::Linear(narrow, 2));
}

torch::Tensor ClassifierNet::imagesOf(std::span<const Clip> stacks, torch::Device device) const {
    if (architecture_.channels == 0) {
        return torch::empty({std::ssize(stacks), 0, 1, 1}, device);
    }
    std::vector<torch::Tensor> images;
    for (const Clip& stack : stacks) {
        images.push_back(
            resizedFrames(stack, architecture_.inputSize, device).squeeze(1).expand({architecture_.channels, -1, -1}));
    }
    return imagesOf(torch::stack(images));
}

torch::Tensor ClassifierNet::imagesOf(const torch::Tensor& frames) const {
    constexpr int block = 8;
    constexpr double gain = 4;
    const auto images = architecture_.flattened
                            ? (frames - resized(torch::avg_pool2d(frames, block), frames.size(2), frames.size(3))) *
                                  (gain / architecture_.deviation)
                            : (frames - architecture_.mean) / architecture_.deviation;
    return images.expand({-1, architecture_.channels, -1, -1});
}

torch::Tensor ClassifierNet::clinicalOf(const ClinicalInput& values) const {
    std::vector<float> standardised;
    for (size_t index = 0; index < architecture_.clinicalMeans.size(); ++index) {
        const double mean = architecture_.clinicalMeans[index];
        const double deviation = architecture_.clinicalDeviations.at(index);
        standardised.push_back(deviation > 0 ? static_cast<float>((values.at(index).value_or(mean) - mean) / deviation)
                                             : 0);
    }
    return torch::tensor(standardised).unsqueeze(0);
}

void ClassifierNet::freeze(Arithmetic arithmetic) {
    if (backbone_) {
        frozen_.emplace(*std::exchange(backbone_, nullptr), FrozenBackbone::Input::picture, arithmetic);
        unregister_module("backbone");
    }
}

torch::Tensor ClassifierNet::activations(const torch::Tensor& images) {
    if (frozen_) {
        return frozen_->activations(images);
    }
    return backbone_ ? backbone_->forward(images) : images;
}

torch::Tensor ClassifierNet::logOdds(const torch::Tensor& meanActivations, const torch::Tensor& clinical) {
    const auto joined = torch::cat({meanActivations, clinical.to(meanActivations.device(), /*non_blocking=*/true)}, 1);
    const auto hidden = shortcut_ ? head_->forward(joined) + shortcut_(joined) : head_->forward(joined);
    const auto logits = output_(torch::dropout(hidden.relu(), dropoutRate, is_training()));
    return logits.select(1, 1) - logits.select(1, 0);
}

}  // namespace cathlens
