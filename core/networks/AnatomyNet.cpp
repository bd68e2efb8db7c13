#include "networks/AnatomyNet.h"

#include <format>

namespace cathlens {
namespace {

namespace nn = torch::nn;

void appendConvolution(nn::Sequential& layers, int in, int out, int stride) {
    layers->push_back(nn::Conv2d(nn::Conv2dOptions(in, out, 3).stride(stride).padding(1).bias(false)));
    layers->push_back(nn::BatchNorm2d(out));
    layers->push_back(nn::ReLU(nn::ReLUOptions(/*inplace=*/true)));
}

/// Removes the exposure, which differs between machines, and compresses collimator edges, which dwarf any vessel.
torch::Tensor localContrast(const torch::Tensor& frames) {
    const auto coarse =
        torch::avg_pool2d(torch::avg_pool2d(frames, 8), 5, 1, 2, /*ceil_mode=*/false, /*count_include_pad=*/false);
    const auto detail = frames - resized(coarse, frames.size(2), frames.size(3));
    const auto contrast = detail / (2 * detail.abs().mean({1, 2, 3}, /*keepdim=*/true) + 0.004);
    return contrast / (1 + contrast.abs() / 4);
}

/// Keeps the features that lie on the arteries, so that the side, and its Grad-CAM, rest on them and not on ribs or
/// lung. With little artery in the frame little is left, and the side stays in doubt.
torch::Tensor onTheArteries(const torch::Tensor& features, const torch::Tensor& lumenLogits) {
    const auto lumen = torch::adaptive_avg_pool2d(lumenLogits.detach().sigmoid(), {features.size(2), features.size(3)});
    return features * (lumen / (lumen.mean({2, 3}, /*keepdim=*/true) + 0.01));
}

}  // namespace

AnatomyNet::AnatomyNet(const AnatomyArchitecture& architecture) {
    const auto& widths = architecture.widths;
    for (size_t level = 0; level < widths.size(); ++level) {
        nn::Sequential layers;
        appendConvolution(layers, level == 0 ? block * block : widths[level - 1], widths[level], level == 0 ? 1 : 2);
        appendConvolution(layers, widths[level], widths[level], 1);
        down_.emplace_back(register_module(std::format("down{}", level), layers));
    }
    for (size_t level = 0; level + 1 < widths.size(); ++level) {
        nn::Sequential layers;
        appendConvolution(layers, widths[level], widths[level], 1);
        up_.emplace_back(register_module(std::format("up{}", level), layers));
        narrow_.emplace_back(
            register_module(std::format("narrow{}", level), nn::Conv2d(widths[level + 1], widths[level], 1)));
    }
    outlines_ = register_module("outlines", nn::Conv2d(widths[0], 2 * block * block, 1));
    segments_ = register_module("segments", nn::Conv2d(widths[1], segmentClasses, 1));
    side_ = register_module("side", nn::Linear(widths[2], 2));
    // Nearly every pixel is background; starting there saves the first few hundred steps.
    nn::init::constant_(outlines_->bias, -3);
}

void AnatomyNet::freeze(Arithmetic arithmetic) {
    for (const auto& layers : children()) {
        for (const Convolution& convolution : foldedConvolutions(*layers)) {
            fused_[layers.get()].push_back(fuse(convolution, arithmetic));
        }
    }
}

template <typename Layers>
torch::Tensor AnatomyNet::through(Layers& layers, torch::Tensor features) const {
    if (fused_.empty()) {
        return layers->forward(features);
    }
    for (const FusedConvolution& convolve : fused_.at(layers.get())) {
        features = convolve(features, {});
    }
    return features.to(torch::kFloat);
}

AnatomyNet::Output AnatomyNet::forward(const torch::Tensor& frames, Segments segments) {
    auto features = torch::pixel_unshuffle(localContrast(frames), block).contiguous(torch::MemoryFormat::ChannelsLast);
    std::vector<torch::Tensor> levels;
    for (auto& layers : down_) {
        features = through(layers, features);
        levels.push_back(features);
    }
    for (size_t level = up_.size(); level-- > 0;) {
        const auto& skip = levels[level];
        const auto deeper =
            torch::upsample_nearest2d(through(narrow_[level], levels[level + 1]), {skip.size(2), skip.size(3)});
        levels[level] = through(up_[level], skip + deeper);
    }
    const auto outlines = torch::pixel_shuffle(through(outlines_, levels[0]).contiguous(), block);
    return {.lumen = outlines.narrow(1, 0, 1),
            .stenosis = outlines.narrow(1, 1, 1),
            .segments = segments == Segments::named
                            ? resized(through(segments_, levels[1]), levels[0].size(2), levels[0].size(3))
                            : torch::Tensor(),
            .sideFeatures = onTheArteries(levels[2], outlines.narrow(1, 0, 1))};
}

torch::Tensor AnatomyNet::side(const torch::Tensor& meanFeatures) {
    return side_(meanFeatures);
}

}  // namespace cathlens
