#include "training/Muon.h"

#include <format>

namespace cathlens {
namespace {

constexpr double momentumKept = 0.95;

/// Five Newton-Schulz steps, which bring every singular value to about 1.
torch::Tensor orthogonalised(const torch::Tensor& matrix) {
    auto result = matrix / (matrix.norm() + 1e-7);
    for (int step = 0; step < 5; ++step) {
        const auto gram = result.mm(result.t());
        result = torch::addmm(result, torch::addmm(gram, gram, gram, -4.775, 2.0315), result, 3.4445);
    }
    return result;
}

}  // namespace

Muon::Muon(const std::shared_ptr<torch::nn::Module>& network) {
    for (const auto& weights : register_module("network", network)->parameters()) {
        if (weights.dim() > 2 && weights[0][0].numel() > 1) {
            kernels_.push_back(
                {weights, register_buffer(std::format("momentum{}", kernels_.size()), torch::zeros_like(weights))});
        } else {
            others_.push_back(weights);
        }
    }
}

void Muon::step(double learningRate, double weightDecay) {
    const torch::NoGradGuard noGradients;
    for (auto& [weights, momentum] : kernels_) {
        momentum.lerp_(weights.grad(), 1 - momentumKept);
        const auto update = orthogonalised(weights.grad().lerp(momentum, momentumKept).flatten(1));
        const double scale = 0.2 * std::sqrt(std::max(update.size(0), update.size(1)));
        weights.mul_(1 - learningRate * weightDecay).sub_(update.reshape(weights.sizes()), learningRate * scale);
    }
}

}  // namespace cathlens
