#pragma once

#include "networks/Convolution.h"

// Built only where CATHLENS_ONEDNN is defined.
namespace cathlens {

/// Those that this processor has instructions for, the fastest first.
std::vector<Precision> oneDnnPrecisions();

/// For int8, each kernel has a scale of its own, and each input is scaled by its own peak as it arrives. So nothing is
/// ever clipped, no calibration set is needed, and an answer does not depend on the studies before it.
FusedConvolution onOneDnn(const Convolution& convolution, Precision precision);

torch::Tensor maxPooledOnOneDnn(const torch::Tensor& features);

}  // namespace cathlens
