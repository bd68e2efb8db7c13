#pragma once

#include "networks/Convolution.h"

namespace cathlens {

/// A ResNet-50 or an R3D-18 made ready for inference. Thread-safe.
class FrozenBackbone {
public:
    enum class Input : std::uint8_t { picture, clip, clipOfOneFrame };

    /// Reads torchvision's layout: the stem, then blocks under "layer1" to "layer4", some with a "downsample".
    FrozenBackbone(const torch::nn::Module& trained, Input input, Arithmetic arithmetic);

    /// In fp32. `beforeBlock` may throw to cancel.
    torch::Tensor activations(const torch::Tensor& inputs, const std::function<void()>& beforeBlock = {}) const;

private:
    struct Block {
        std::vector<FusedConvolution> path;
        /// Empty for the identity.
        FusedConvolution shortcut;
    };

    [[nodiscard]] FusedConvolution fused(Convolution convolution) const;
    [[nodiscard]] Block blockOf(const torch::nn::Module& trained) const;

    Input input_;
    Arithmetic arithmetic_;
    FusedConvolution stem_;
    std::vector<Block> blocks_;
};

}  // namespace cathlens
