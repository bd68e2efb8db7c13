#include "networks/Tensors.h"

#include <format>

#include "errors/InputError.h"

namespace cathlens {
namespace {

namespace functional = torch::nn::functional;

/// Leaves out batch norm's step counters, which inference never reads.
std::map<std::string, torch::Tensor> stateOf(const torch::nn::Module& network) {
    std::map<std::string, torch::Tensor> state;
    for (const auto& group : {network.named_parameters(), network.named_buffers()}) {
        for (const auto& entry : group) {
            if (entry.value().is_floating_point()) {
                state.emplace(entry.key(), entry.value());
            }
        }
    }
    return state;
}

}  // namespace

Device bestDevice() {
    return torch::cuda::is_available() ? Device::cuda : Device::cpu;
}

torch::Device torchDevice(Device device) {
    return device == Device::cuda ? torch::kCUDA : torch::kCPU;
}

torch::Tensor resizedFrames(std::span<const GreyPlane> frames, int size, torch::Device device) {
    const auto options = functional::InterpolateFuncOptions()
                             .size(std::vector<std::int64_t>{size, size})
                             .mode(torch::kBilinear)
                             .align_corners(false)
                             .antialias(true);
    std::vector<torch::Tensor> batch;
    for (const GreyPlane& frame : frames) {
        auto pixels = torch::empty({1, 1, frame.rows, frame.columns}, torch::kUInt8);
        std::ranges::copy(frame.values, pixels.data_ptr<std::uint8_t>());
        batch.push_back(functional::interpolate(pixels.to(device).to(torch::kFloat) / 255, options));
    }
    return torch::cat(batch);
}

torch::Tensor resized(const torch::Tensor& maps, std::int64_t rows, std::int64_t columns) {
    return torch::upsample_bilinear2d(maps, {rows, columns}, /*align_corners=*/false);
}

WeightArray arrayOf(const torch::Tensor& tensor) {
    const auto dense = tensor.detach().cpu().contiguous();
    const auto* first = dense.const_data_ptr<float>();
    return {dense.sizes().vec(), {first, first + dense.numel()}};
}

Weights weightsOf(const torch::nn::Module& network) {
    Weights weights;
    for (const auto& [name, tensor] : stateOf(network)) {
        weights[name] = arrayOf(tensor);
    }
    return weights;
}

void loadWeights(torch::nn::Module& network, const Weights& weights) {
    const auto state = stateOf(network);
    for (const auto& entry : weights) {
        if (!state.contains(entry.first)) {
            throw InputError(std::format("the weights hold {}, which this architecture does not have", entry.first));
        }
    }
    for (const auto& [name, tensor] : state) {
        const auto found = weights.find(name);
        if (found == weights.end() || found->second.shape != tensor.sizes()) {
            throw InputError(std::format("the weights lack {} in the shape that this architecture needs", name));
        }
        const auto dense = torch::empty(tensor.sizes());
        std::ranges::copy(found->second.values, dense.data_ptr<float>());
        tensor.detach().copy_(dense);
    }
}

void replaceWeights(torch::nn::Module& network, Weights some) {
    some.merge(weightsOf(network));
    loadWeights(network, some);
}

void loadForInference(torch::nn::Module& network, const Weights& weights, torch::Device device) {
    loadWeights(network, weights);
    for (const auto& parameter : network.parameters()) {
        parameter.requires_grad_(false);
    }
    network.eval();
    network.to(device);
}

torch::Tensor gradCam(const torch::Tensor& activations, const torch::Tensor& gradientOfMean) {
    const auto positions = activations.flatten(2);
    const auto channelWeights = gradientOfMean / positions.size(2);
    return channelWeights.unsqueeze(1).bmm(positions).relu().view(activations.select(1, 0).sizes());
}

torch::Tensor gradientOf(const torch::Tensor& outputs, const torch::Tensor& input) {
    return torch::autograd::grad({outputs.sum()}, {input}).front();
}

}  // namespace cathlens
