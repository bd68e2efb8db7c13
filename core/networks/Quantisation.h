#pragma once

#include <ATen/core/Tensor.h>

namespace cathlens {

/// Rounds `features` to the 256 levels from 0 to their peak, and returns the step between levels. They are on the CPU,
/// dense, in fp32 or bf16, and never negative. `levels` is laid out like them.
float quantise(const at::Tensor& features, const at::Tensor& levels);

}  // namespace cathlens
