#pragma once

#include <torch/torch.h>

#include <span>

#include "networks/Arrays.h"
#include "networks/Device.h"

// For networks/ and training/ only: this header brings in LibTorch.
namespace cathlens {

torch::Device torchDevice(Device device);

/// Frames of one size as N × 1 × size × size in [0, 1], resized bilinearly with antialiasing.
torch::Tensor resizedFrames(std::span<const GreyPlane> frames, int size, torch::Device device);

/// Bilinear, for N × C × H × W.
torch::Tensor resized(const torch::Tensor& maps, std::int64_t rows, std::int64_t columns);

template <typename Value>
Plane<Value> planeOf(const torch::Tensor& map) {
    const auto dense = map.to(torch::kCPU, c10::CppTypeToScalarType<Value>::value).contiguous();
    const auto* first = dense.template const_data_ptr<Value>();
    return {static_cast<int>(dense.size(0)), static_cast<int>(dense.size(1)), {first, first + dense.numel()}};
}

WeightArray arrayOf(const torch::Tensor& tensor);
Weights weightsOf(const torch::nn::Module& network);

/// Throws InputError unless the names and shapes match exactly.
void loadWeights(torch::nn::Module& network, const Weights& weights);
/// The same for some of them.
void replaceWeights(torch::nn::Module& network, Weights some);
/// Also turns off its gradients and its training mode.
void loadForInference(torch::nn::Module& network, const Weights& weights);

/// Loaded, and ready for inference in that arithmetic.
template <typename Network>
std::shared_ptr<Network> frozenNetwork(const auto& architecture, const Weights& weights, Arithmetic arithmetic) {
    auto network = std::make_shared<Network>(architecture);
    loadForInference(*network, weights);
    network->freeze(arithmetic);
    network->to(torchDevice(arithmetic.device));
    return network;
}

/// The spatial mean of N × C × ... activations. Throws std::overflow_error unless it is finite, since a head would make
/// an ordinary answer of infinity.
torch::Tensor meanOf(const torch::Tensor& activations);

/// Grad-CAM for N × C × ... activations, from the gradient of an output with respect to their spatial mean.
/// Every head here begins with that mean, so the backbone is never run a second time.
torch::Tensor gradCam(const torch::Tensor& activations, const torch::Tensor& gradientOfMean);

/// The gradient of the sum of `outputs`.
torch::Tensor gradientOf(const torch::Tensor& outputs, const torch::Tensor& input);

}  // namespace cathlens
