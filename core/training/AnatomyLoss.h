#pragma once

#include "networks/AnatomyNet.h"
#include "training/AnatomySample.h"

namespace cathlens {

struct AnatomyLoss {
    torch::Tensor lumen;
    torch::Tensor stenosis;
    torch::Tensor segments;
    torch::Tensor side;

    [[nodiscard]] torch::Tensor total() const { return lumen + stenosis + 0.5 * segments + 0.3 * side; }
};

/// Runs the network on a batch. The samples with outlined segments must come first, and there must be one.
AnatomyLoss anatomyLoss(AnatomyNet& network, std::span<const AnatomySample> samples, torch::Device device);

}  // namespace cathlens
