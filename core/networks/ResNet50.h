#pragma once

#include "networks/Tensors.h"

namespace cathlens {

/// ResNet-50 up to its last activations, with torchvision's strides and parameter names. Full size is width 64.
class ResNet50 : public torch::nn::Module {
public:
    static constexpr int featuresPerWidth = 32;

    explicit ResNet50(int width, int inputChannels = 3);

    /// N × C × H × W to N × 32·width × H/32 × W/32.
    torch::Tensor forward(const torch::Tensor& images);

private:
    torch::nn::Conv2d stem_;
    torch::nn::BatchNorm2d stemNorm_;
    std::vector<torch::nn::Sequential> stages_;
};

}  // namespace cathlens
