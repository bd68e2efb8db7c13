#pragma once

#include <ATen/Context.h>

namespace cathlens {

/// So that resuming gives the same weights. Inference, which may have sorted the runs first, sets cuDNN otherwise.
inline void makeCudnnRepeatable() {
    at::globalContext().setDeterministicCuDNN(true);
    at::globalContext().setBenchmarkCuDNN(false);
    at::globalContext().setAllowTF32CuDNN(true);
}

}  // namespace cathlens
