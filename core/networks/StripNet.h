#pragma once

#include "networks/Tensors.h"

namespace cathlens {

/// Reads along a straightened vessel for stenoses. It cannot see where in the tree it is, so unlike the U-Net it cannot
/// learn where stenoses usually are.
class StripNet : public torch::nn::Module {
public:
    explicit StripNet(std::int64_t width);

    /// `strips` is N × 1 × rows × 48 in [0, 1], and `onVessel` N × rows. Gives a logit for each row.
    torch::Tensor forward(const torch::Tensor& strips, const torch::Tensor& onVessel);

private:
    torch::nn::Sequential across_;
    std::vector<torch::nn::Sequential> along_;
    torch::nn::Linear head_{nullptr};
};

}  // namespace cathlens
