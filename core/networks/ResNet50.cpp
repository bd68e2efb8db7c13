#include "networks/ResNet50.h"

#include <format>

namespace cathlens {
namespace {

namespace nn = torch::nn;

nn::Conv2d convolution(int in, int out, int kernel, int stride = 1) {
    return std::make_shared<nn::Conv2dImpl>(
        nn::Conv2dOptions(in, out, kernel).stride(stride).padding(kernel / 2).bias(false));
}

class Bottleneck : public nn::Module {
public:
    static constexpr int expansion = 4;

    Bottleneck(int in, int narrow, int stride) : stride_(stride) {
        const int out = narrow * expansion;
        for (const auto& layer :
             {convolution(in, narrow, 1), convolution(narrow, narrow, 3, stride), convolution(narrow, out, 1)}) {
            convolutions_.emplace_back(register_module(std::format("conv{}", norms_.size() + 1), layer));
            norms_.emplace_back(register_module(std::format("bn{}", norms_.size() + 1),
                                                nn::BatchNorm2d(layer->options.out_channels())));
        }
        if (in != out) {
            shortcut_ = register_module("downsample", nn::Sequential(convolution(in, out, 1), nn::BatchNorm2d(out)));
        }
    }

    torch::Tensor forward(const torch::Tensor& input) {
        const auto layer = [&](size_t index, const torch::Tensor& x) { return norms_[index](convolutions_[index](x)); };
        const auto residual = layer(2, layer(1, layer(0, input).relu_()).relu_());
        // Stands in for the shortcut's stride, with which oneDNN's gradient crashes on narrow, channels-last tensors.
        const auto sampled = input.slice(2, 0, std::nullopt, stride_).slice(3, 0, std::nullopt, stride_);
        return residual.add_(shortcut_ ? shortcut_->forward(sampled) : input).relu_();
    }

private:
    int stride_;
    std::vector<nn::Conv2d> convolutions_;
    std::vector<nn::BatchNorm2d> norms_;
    nn::Sequential shortcut_{nullptr};
};

}  // namespace

ResNet50::ResNet50(int width, int inputChannels)
    : stem_(register_module("conv1", convolution(inputChannels, width, 7, 2))),
      stemNorm_(register_module("bn1", nn::BatchNorm2d(width))) {
    int channels = width;
    int narrow = width;
    for (const int blockCount : {3, 4, 6, 3}) {
        nn::Sequential blocks;
        for (int block = 0; block < blockCount; ++block) {
            blocks->push_back(Bottleneck(channels, narrow, block == 0 && !stages_.empty() ? 2 : 1));
            channels = narrow * Bottleneck::expansion;
        }
        stages_.emplace_back(register_module(std::format("layer{}", stages_.size() + 1), blocks));
        narrow *= 2;
    }
}

torch::Tensor ResNet50::forward(const torch::Tensor& images) {
    auto features = torch::max_pool2d(stemNorm_(stem_(images)).relu_(), 3, 2, 1);
    for (auto& stage : stages_) {
        features = stage->forward(features);
    }
    return features;
}

}  // namespace cathlens
