#pragma once

#include "networks/Architectures.h"
#include "networks/FrozenBackbone.h"
#include "networks/ResNet50.h"

namespace cathlens {

/// The treatment paper's three networks: a ResNet-50, and a head on its features and any clinical values. The paper
/// does not say where the fusion head's residual connection joins; here a linear shortcut leads to the 512-wide layer.
class ClassifierNet : public torch::nn::Module {
public:
    explicit ClassifierNet(ClassifierArchitecture architecture);

    /// N × channels × size × size. A stack of one frame gives every channel that frame.
    [[nodiscard]] torch::Tensor imagesOf(std::span<const Clip> stacks, torch::Device device) const;
    /// The same from `resizedFrames`, with one channel or all.
    [[nodiscard]] torch::Tensor imagesOf(const torch::Tensor& frames) const;
    /// One row, standardised. An unknown value becomes the training mean.
    [[nodiscard]] torch::Tensor clinicalOf(const ClinicalInput& values) const;

    /// Trades the trainable backbone for a frozen one.
    void freeze(Arithmetic arithmetic);

    /// N × C × H × W, where C is 0 without a ResNet.
    torch::Tensor activations(const torch::Tensor& images);
    /// Of the second class, for each row.
    torch::Tensor logOdds(const torch::Tensor& meanActivations, const torch::Tensor& clinical);

private:
    ClassifierArchitecture architecture_;
    std::shared_ptr<ResNet50> backbone_;
    std::optional<FrozenBackbone> frozen_;
    torch::nn::Sequential head_{nullptr};
    torch::nn::Linear shortcut_{nullptr};
    torch::nn::Linear output_{nullptr};
};

}  // namespace cathlens
