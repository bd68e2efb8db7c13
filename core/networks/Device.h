#pragma once

#include <cstdint>

namespace cathlens {

enum class Device : std::uint8_t { cpu, cuda };

/// CUDA when this LibTorch and this machine both have it.
Device bestDevice();

}  // namespace cathlens
