#include "networks/SynSeqNet.h"

#include <format>

namespace cathlens {
namespace {

namespace nn = torch::nn;

/// A single frame meets only the kernel's middle slice, and convolving in two dimensions is twice as fast.
class ClipConvolution : public nn::Conv3dImpl {
public:
    using Conv3dImpl::Conv3dImpl;

    // NOLINTNEXTLINE(bugprone-derived-method-shadowing-base-method): LibTorch finds it by name.
    torch::Tensor forward(const torch::Tensor& input) {
        if (input.size(2) > 1) {
            return Conv3dImpl::forward(input);
        }
        const auto middle = weight.select(2, weight.size(2) / 2);
        return torch::conv2d(input.squeeze(2), middle, {}, options.stride()->back(), middle.size(2) / 2).unsqueeze(2);
    }
};

nn::Sequential normalised(nn::Conv3dOptions convolution) {
    nn::Sequential layers(ClipConvolution(convolution.bias(false)), nn::BatchNorm3d(convolution.out_channels()));
    return layers;
}

/// Stands in for the shortcut's stride of 2, with which oneDNN's gradient crashes on narrow, channels-last tensors.
torch::Tensor everySecond(torch::Tensor features) {
    for (const int axis : {2, 3, 4}) {
        features = features.slice(axis, 0, std::nullopt, 2);
    }
    return features;
}

class BasicBlock : public nn::Module {
public:
    BasicBlock(int in, int out, int stride)
        : first_(register_module("conv1", normalised(nn::Conv3dOptions(in, out, 3).stride(stride).padding(1)))),
          second_(register_module("conv2", normalised(nn::Conv3dOptions(out, out, 3).padding(1)))) {
        if (stride != 1) {
            shortcut_ = register_module("downsample", normalised(nn::Conv3dOptions(in, out, 1)));
        }
    }

    torch::Tensor forward(const torch::Tensor& input) {
        const auto residual = second_->forward(first_->forward(input).relu_());
        return residual.add_(shortcut_ ? shortcut_->forward(everySecond(input)) : input).relu_();
    }

private:
    nn::Sequential first_;
    nn::Sequential second_;
    nn::Sequential shortcut_{nullptr};
};

}  // namespace

SynSeqNet::SynSeqNet(const RegressorArchitecture& architecture) : architecture_(architecture) {
    const int width = architecture.width;
    const auto backbone = register_module("model", std::make_shared<nn::Module>());
    auto stem = normalised(
        nn::Conv3dOptions(std::ssize(architecture.means), width, {3, 7, 7}).stride({1, 2, 2}).padding({1, 3, 3}));
    stem->push_back(nn::ReLU(nn::ReLUOptions(/*inplace=*/true)));
    stages_.emplace_back(backbone->register_module("stem", stem));
    int channels = width;
    for (int stage = 1; stage <= 4; ++stage) {
        const int stride = stage == 1 ? 1 : 2;
        const nn::Sequential blocks(BasicBlock(channels, channels * stride, stride),
                                    BasicBlock(channels * stride, channels * stride, 1));
        stages_.emplace_back(backbone->register_module(std::format("layer{}", stage), blocks));
        channels *= stride;
    }
    lstm_ = register_module("lstm", nn::LSTM(nn::LSTMOptions(channels, std::max(3, 2 * width)).proj_size(2)));
}

torch::Tensor SynSeqNet::inputOf(const Clip& clip, torch::Device device) const {
    const auto frames = resizedFrames(clip, architecture_.inputSize, device).transpose(0, 1);
    std::vector<torch::Tensor> channels;
    channels.reserve(architecture_.means.size());
    for (size_t channel = 0; channel < architecture_.means.size(); ++channel) {
        channels.push_back((frames - architecture_.means[channel]) / architecture_.deviations[channel]);
    }
    return torch::cat(channels);
}

void SynSeqNet::freeze(Arithmetic arithmetic) {
    using enum FrozenBackbone::Input;
    frozen_.emplace(*named_children()["model"], architecture_.clipLength == 1 ? clipOfOneFrame : clip, arithmetic);
    unregister_module("model");
    stages_.clear();
}

torch::Tensor SynSeqNet::activations(const torch::Tensor& inputs, const std::function<void()>& beforeBlock) {
    if (frozen_) {
        return frozen_->activations(inputs, beforeBlock);
    }
    auto features = inputs;
    for (auto& stage : stages_) {
        features = stage->forward(features);
    }
    return features;
}

// Stepped here because LibTorch's own LSTM prints a warning about projections on the CPU, and on CUDA gives no
// gradient, hence no Grad-CAM, outside training.
torch::Tensor SynSeqNet::outputs(const torch::Tensor& meanActivations) const {
    const auto weights = lstm_->named_parameters();
    auto output = torch::zeros({2}, meanActivations.options());
    auto cell = torch::zeros({lstm_->options.hidden_size()}, meanActivations.options());
    std::vector<torch::Tensor> steps;
    for (const auto& input : torch::linear(meanActivations, weights["weight_ih_l0"], weights["bias_ih_l0"]).unbind()) {
        const auto gates = (input + torch::linear(output, weights["weight_hh_l0"], weights["bias_hh_l0"])).chunk(4);
        cell = gates[1].sigmoid() * cell + gates[0].sigmoid() * gates[2].tanh();
        output = torch::linear(gates[3].sigmoid() * cell.tanh(), weights["weight_hr_l0"]);
        steps.push_back(output);
    }
    return torch::stack(steps);
}

torch::Tensor SynSeqNet::scaled(const torch::Tensor& points) const {
    return architecture_.logarithmic ? points.log1p() : points / architecture_.scoreScale;
}

torch::Tensor SynSeqNet::inPoints(const torch::Tensor& scaled) const {
    return architecture_.logarithmic ? scaled.expm1() : scaled * architecture_.scoreScale;
}

}  // namespace cathlens
