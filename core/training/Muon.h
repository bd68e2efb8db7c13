#pragma once

#include "networks/Tensors.h"

namespace cathlens {

/// Muon (Jordan et al. 2024) for a network's inner convolutions: momentum, made orthogonal. It is a module that holds
/// the network, so that a checkpoint saves the momenta with the weights.
class Muon : public torch::nn::Module {
public:
    explicit Muon(const std::shared_ptr<torch::nn::Module>& network);

    /// Biases, norms and 1 × 1 heads, which are for another optimizer.
    [[nodiscard]] const std::vector<torch::Tensor>& otherParameters() const { return others_; }

    /// Updates are scaled to the size of AdamW's, so that the same rate and decay suit both.
    void step(double learningRate, double weightDecay);

private:
    struct Kernel {
        torch::Tensor weights;
        torch::Tensor momentum;
    };

    std::vector<Kernel> kernels_;
    std::vector<torch::Tensor> others_;
};

}  // namespace cathlens
