#pragma once

#include "networks/Architectures.h"
#include "networks/FrozenBackbone.h"

namespace cathlens {

/// One side of SynSeq: an R3D-18 over each clip, then a projected LSTM over the clips. Its parameters have the names
/// that the authors' checkpoints use.
class SynSeqNet : public torch::nn::Module {
public:
    explicit SynSeqNet(const RegressorArchitecture& architecture);

    /// Channels × frames × size × size, normalised.
    [[nodiscard]] torch::Tensor inputOf(const Clip& clip, torch::Device device) const;

    /// Trades the trainable backbone for a frozen one.
    void freeze(Arithmetic arithmetic);

    /// N inputs to N × 8·width × frames/8 × size/16 × size/16. Once frozen, it calls `beforeBlock` as it goes.
    torch::Tensor activations(const torch::Tensor& inputs, const std::function<void()>& beforeBlock = {});

    /// From the mean activations of a side's N clips, in acquisition order, to N × 2: the logit of disease and the
    /// scaled score after each. Their mean is the side's prediction.
    [[nodiscard]] torch::Tensor outputs(const torch::Tensor& meanActivations) const;

    /// Between SYNTAX points and the second output.
    [[nodiscard]] torch::Tensor scaled(const torch::Tensor& points) const;
    [[nodiscard]] torch::Tensor inPoints(const torch::Tensor& scaled) const;

private:
    RegressorArchitecture architecture_;
    std::vector<torch::nn::Sequential> stages_;
    std::optional<FrozenBackbone> frozen_;
    torch::nn::LSTM lstm_{nullptr};
};

}  // namespace cathlens
