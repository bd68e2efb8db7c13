#pragma once

#include <string>
#include <string_view>

#include "networks/Arrays.h"

namespace cathlens {

/// Reads 32-bit float tensors, and passes over batch norm's step counters. Throws InputError for anything else.
Weights parseSafetensors(std::string_view bytes);

std::string serializeSafetensors(const Weights& weights);

}  // namespace cathlens
