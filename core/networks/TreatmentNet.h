#pragma once

#include "networks/ResNet50.h"

namespace cathlens {

/// A ResNet-50 whose features, joined with the clinical values, pass through a 1024-512-2 head. The paper does not say
/// where its residual connection joins; here a linear shortcut carries the joined features to the 512-wide layer.
class TreatmentNet : public torch::nn::Module {
public:
    TreatmentNet(int width, int clinicalCount);

    torch::Tensor activations(const torch::Tensor& images) { return backbone_->forward(images); }

    /// Logits of PCI and CABG.
    torch::Tensor classify(const torch::Tensor& meanActivations, const torch::Tensor& clinical);

private:
    std::shared_ptr<ResNet50> backbone_;
    torch::nn::Sequential head_{nullptr};
    torch::nn::Linear shortcut_{nullptr};
    torch::nn::Linear output_{nullptr};
};

}  // namespace cathlens
