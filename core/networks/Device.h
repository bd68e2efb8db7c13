#pragma once

#include <array>
#include <cstdint>
#include <exception>
#include <optional>
#include <string_view>
#include <vector>

namespace cathlens {

enum class Device : std::uint8_t { cpu, cuda };

/// Of the convolutions, which are nearly all of a network's work. Heads and Grad-CAM are always in fp32.
enum class Precision : std::uint8_t { fp32, fp16, bf16, int8 };

constexpr std::string_view nameOf(Precision precision) {
    return std::array{"fp32", "fp16", "bf16", "int8"}.at(static_cast<size_t>(precision));
}

constexpr std::string_view nameOf(Device device) {
    return device == Device::cuda ? "GPU" : "CPU";
}

struct Arithmetic {
    // NOLINTNEXTLINE(google-explicit-constructor): a device alone means fp32 on it.
    constexpr Arithmetic(Device where, Precision how = Precision::fp32) : device(where), precision(how) {}

    Device device;
    Precision precision;
};

/// CUDA when this LibTorch and this machine both have it.
Device bestDevice();

/// Those that the hardware computes faster than fp32, the fastest first.
std::vector<Precision> fasterPrecisions(Device device);

/// For an error from LibTorch while it used the GPU: "ran out of memory" or "failed".
std::optional<std::string_view> gpuFailureIn(const std::exception& error);

}  // namespace cathlens
