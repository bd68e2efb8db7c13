#pragma once

#include "networks/Tensors.h"

namespace cathlens {

/// An empty channels-last tensor on the CPU. A clip's features fill tens of megabytes, and getting those from the
/// system for each layer would take a tenth of the time, so each thread keeps its few large buffers for reuse.
torch::Tensor newFeatures(const std::vector<std::int64_t>& shape, torch::ScalarType type);

}  // namespace cathlens
