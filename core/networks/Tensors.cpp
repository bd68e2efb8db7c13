#include "networks/Tensors.h"

#include "errors/InputError.h"
#include "language/Translation.h"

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

torch::Device torchDevice(Device device) {
    return device == Device::cuda ? torch::kCUDA : torch::kCPU;
}

torch::Tensor resizedFrames(std::span<const GreyPlane> frames, int size, torch::Device device) {
    const auto options = functional::InterpolateFuncOptions()
                             .size(std::vector<std::int64_t>{size, size})
                             .mode(torch::kBilinear)
                             .align_corners(false)
                             .antialias(true);
    const GreyPlane& first = frames.front();
    const auto pixels = torch::empty({std::ssize(frames), 1, first.rows, first.columns},
                                     torch::dtype(torch::kUInt8).pinned_memory(device.is_cuda()));
    auto* next = pixels.data_ptr<std::uint8_t>();
    for (const GreyPlane& frame : frames) {
        if (frame.rows != first.rows || frame.columns != first.columns) {
            throw InputError(translated("its frames differ in size"));
        }
        next = std::ranges::copy(frame.values, next).out;
    }
    return functional::interpolate(pixels.to(device, /*non_blocking=*/true).to(torch::kFloat), options).div_(255);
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
            throw InputError(translated("the weights hold {}, which this architecture does not have", entry.first));
        }
    }
    for (const auto& [name, tensor] : state) {
        const auto found = weights.find(name);
        if (found == weights.end() || found->second.shape != tensor.sizes()) {
            throw InputError(translated("the weights lack {} in the shape that this architecture needs", name));
        }
        // NOLINTNEXTLINE(cppcoreguidelines-pro-type-const-cast): it is only read.
        tensor.detach().copy_(torch::from_blob(const_cast<float*>(found->second.values.data()), tensor.sizes()));
    }
}

void replaceWeights(torch::nn::Module& network, Weights some) {
    some.merge(weightsOf(network));
    loadWeights(network, some);
}

void loadForInference(torch::nn::Module& network, const Weights& weights) {
    loadWeights(network, weights);
    for (const auto& parameter : network.parameters()) {
        parameter.requires_grad_(false);
    }
    network.eval();
}

torch::Tensor meanOf(const torch::Tensor& activations) {
    auto mean = activations.flatten(2).mean(2);
    if (!mean.isfinite().all().item<bool>()) {
        throw std::overflow_error(translated("A network's numbers overflowed. Its pack may be faulty."));
    }
    return mean;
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
