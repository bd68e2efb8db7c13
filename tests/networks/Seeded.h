#pragma once

#include "networks/Tensors.h"

namespace cathlens::test {

inline std::vector<GreyPlane> randomFrames(int count, int rows = 70, int columns = 90) {
    std::vector<GreyPlane> frames;
    std::ranges::transform(torch::randint(256, {count, rows, columns}, torch::kUInt8).unbind(),
                           std::back_inserter(frames), planeOf<std::uint8_t>);
    return frames;
}

/// Puts the network in inference mode with weights under which every layer matters. Fresh batch norms would hide a
/// mistake in folding them, and fresh kernels let the signal die away.
inline Weights enliven(torch::nn::Module& network) {
    const torch::NoGradGuard noGradients;
    for (const auto& part : network.modules(/*include_self=*/false)) {
        const auto parameters = part->named_parameters(/*recurse=*/false);
        if (const auto buffers = part->named_buffers(/*recurse=*/false); buffers.contains("running_var")) {
            parameters["weight"].uniform_(0.5, 1);
            parameters["bias"].normal_(0, 0.1);
            buffers["running_mean"].normal_(0, 0.1);
            buffers["running_var"].uniform_(0.8, 1.6);
        } else if (const auto* kernel = parameters.find("weight"); kernel && kernel->dim() > 2) {
            torch::nn::init::kaiming_normal_(*kernel);
        }
    }
    network.eval();
    return weightsOf(network);
}

}  // namespace cathlens::test
