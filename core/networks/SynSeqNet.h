#pragma once

#include "networks/Tensors.h"

namespace cathlens {

/// One side of SynSeq: an R3D-18 over each clip, then a projected LSTM over the clips. Its parameters have the names
/// that the authors' checkpoints use.
class SynSeqNet : public torch::nn::Module {
public:
    explicit SynSeqNet(int width);

    /// N × 1 × frames × H × W to N × 8·width × frames/8 × H/16 × W/16.
    torch::Tensor activations(const torch::Tensor& clips);

    /// From the mean activations of a side's clips, in acquisition order: the logit of disease and the scaled score.
    [[nodiscard]] torch::Tensor predict(const torch::Tensor& meanActivations) const;

private:
    std::vector<torch::nn::Sequential> stages_;
    torch::nn::LSTM lstm_{nullptr};
};

}  // namespace cathlens
