#pragma once

#include "networks/Tensors.h"

namespace cathlens {

/// A trained layer in two or three dimensions, with its batch norm folded in.
struct Convolution {
    torch::Tensor kernel;
    torch::Tensor bias;
    std::vector<std::int64_t> stride;
    std::vector<std::int64_t> padding;
    bool endsInRelu = false;
    /// Only an input that is never negative is taken to int8, where it has all 256 levels.
    bool followsRelu = false;
};

/// In the order in which they were registered. One that has a batch norm ends in ReLU.
std::vector<Convolution> foldedConvolutions(const torch::nn::Module& module);

/// Convolves, adds the residual if it is defined, and applies ReLU, in one pass. The residual may be overwritten.
/// The result is channels-last, in the precision's own type. Thread-safe.
using FusedConvolution = std::function<torch::Tensor(const torch::Tensor& input, const torch::Tensor& residual)>;

FusedConvolution fuse(const Convolution& convolution, Arithmetic arithmetic);

/// ResNet's 3 × 3 maximum with a stride of 2, of what a fused convolution gave.
torch::Tensor maxPooled(const torch::Tensor& features);

/// Copies only what is not already of that type and layout.
torch::Tensor channelsLast(const torch::Tensor& tensor, torch::ScalarType type);

}  // namespace cathlens
