#include "networks/FrozenBackbone.h"

namespace cathlens {

FrozenBackbone::FrozenBackbone(const torch::nn::Module& trained, Input input, Arithmetic arithmetic)
    : input_(input), arithmetic_(arithmetic) {
    torch::nn::Module stem;
    for (const auto& child : trained.named_children()) {
        if (!child.key().starts_with("layer")) {
            stem.register_module(child.key(), child.value());
            continue;
        }
        for (const auto& block : child.value()->children()) {
            blocks_.push_back(blockOf(*block));
        }
    }
    stem_ = fused(foldedConvolutions(stem).front());
}

FusedConvolution FrozenBackbone::fused(Convolution convolution) const {
    if (input_ == Input::clipOfOneFrame) {
        // The kernel's other slices would meet only padding.
        convolution.kernel = convolution.kernel.narrow(2, convolution.padding.front(), 1).contiguous();
        convolution.padding.front() = 0;
    }
    return fuse(convolution, arithmetic_);
}

FrozenBackbone::Block FrozenBackbone::blockOf(const torch::nn::Module& trained) const {
    std::vector<Convolution> convolutions = foldedConvolutions(trained);
    for (Convolution& convolution : convolutions) {
        convolution.followsRelu = true;
    }
    Block block;
    if (trained.named_children().contains("downsample")) {
        Convolution shortcut = convolutions.back();
        convolutions.pop_back();
        shortcut.endsInRelu = false;
        // The trained block takes every second position before its shortcut, which itself has no stride.
        shortcut.stride = std::ranges::max(convolutions, {}, &Convolution::stride).stride;
        block.shortcut = fused(shortcut);
    }
    for (const Convolution& convolution : convolutions) {
        block.path.push_back(fused(convolution));
    }
    return block;
}

torch::Tensor FrozenBackbone::activations(const torch::Tensor& inputs, const std::function<void()>& beforeBlock) const {
    const torch::NoGradGuard noGradients;
    auto features = stem_(inputs, {});
    if (input_ == Input::picture) {
        features = maxPooled(features);
    }
    for (const auto& [path, shortcut] : blocks_) {
        if (beforeBlock) {
            beforeBlock();
        }
        auto branch = features;
        for (const FusedConvolution& convolve : std::span(path).first(path.size() - 1)) {
            branch = convolve(branch, {});
        }
        features = path.back()(branch, shortcut ? shortcut(features, {}) : features);
    }
    return features.to(torch::kFloat);
}

}  // namespace cathlens
