#pragma once

#include "networks/AnatomyNet.h"
#include "training/AnatomySample.h"

namespace cathlens {

inline constexpr auto anatomyLossNames = "lumen,stenosis,names,segments,side";

/// Runs the network on a batch. The samples with outlined segments must come first, and there must be one.
std::vector<torch::Tensor> anatomyLoss(AnatomyNet& network, std::span<const AnatomySample> samples,
                                       torch::Device device);

}  // namespace cathlens
