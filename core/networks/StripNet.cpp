#include "networks/StripNet.h"

#include <format>

namespace cathlens {
namespace {

namespace nn = torch::nn;

void append(nn::Sequential& layers, nn::Conv2dOptions options) {
    layers->push_back(nn::Conv2d(options.bias(false)));
    layers->push_back(nn::BatchNorm2d(options.out_channels()));
    layers->push_back(nn::ReLU(nn::ReLUOptions(/*inplace=*/true)));
}

/// Removes the exposure, over a length that leaves a lesion paler than the vessel beside it.
torch::Tensor localContrast(const torch::Tensor& strips) {
    const auto meanOver = [](const torch::Tensor& values, int rows) {
        return torch::avg_pool2d(values.mean(3, /*keepdim=*/true), {rows, 1}, 1, {rows / 2, 0}, /*ceil_mode=*/false,
                                 /*count_include_pad=*/false);
    };
    const auto detail = strips - meanOver(strips, 41);
    return detail / (meanOver(detail.abs(), 81) + 0.01);
}

}  // namespace

StripNet::StripNet(std::int64_t width) {
    const auto square = [](std::int64_t in, std::int64_t out) { return nn::Conv2dOptions(in, out, 3).padding(1); };
    append(across_, nn::Conv2dOptions(2, width, {4, 4}).stride(2).padding(1));
    append(across_, square(width, 2 * width).stride({1, 2}));
    append(across_, square(2 * width, 2 * width));
    append(across_, nn::Conv2dOptions(2 * width, 3 * width, {4, 3}).stride(2).padding(1));
    append(across_, square(3 * width, 3 * width));
    append(across_, nn::Conv2dOptions(3 * width, 4 * width, {1, 6}));
    register_module("across", across_);
    for (const std::int64_t gap : {1, 2, 4, 1}) {
        nn::Sequential layers;
        append(layers, nn::Conv2dOptions(4 * width, 4 * width, {5, 1}).dilation({gap, 1}).padding({2 * gap, 0}));
        along_.emplace_back(register_module(std::format("along{}", along_.size()), layers));
    }
    head_ = register_module("head", nn::Linear(4 * width, 1));
    nn::init::constant_(head_->bias, -2);
}

torch::Tensor StripNet::forward(const torch::Tensor& strips, const torch::Tensor& onVessel) {
    const auto input = torch::cat({localContrast(strips), onVessel.unsqueeze(1).unsqueeze(3).expand_as(strips)}, 1);
    auto features = across_->forward(input.contiguous(torch::MemoryFormat::ChannelsLast));
    for (auto& layers : along_) {
        features = features + layers->forward(features);
    }
    const auto logits = head_(features.squeeze(3).transpose(1, 2)).transpose(1, 2);
    return torch::upsample_linear1d(logits, {strips.size(2)}, /*align_corners=*/false).squeeze(1);
}

}  // namespace cathlens
