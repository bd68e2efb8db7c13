#pragma once

#include <torch/optim/adam.h>

namespace cathlens {

/// LibTorch's Adam, with its state and checkpoints, but one pass over all the weights in place of eight for each
/// tensor.
class FusedAdam : public torch::optim::Adam {
public:
    using Adam::Adam;

    /// Passes over what has no gradient. It takes no closure.
    torch::Tensor step(LossClosure closure) override;
};

}  // namespace cathlens
