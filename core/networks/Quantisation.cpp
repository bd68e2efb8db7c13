#include "networks/Quantisation.h"

#include <ATen/Parallel.h>

#include <algorithm>
#include <bit>
#include <span>

// These loops run between all the layers, and the libraries' general ones made ResNet-50 a third slower.
#ifdef __x86_64__
#define CATHLENS_FOR_EACH_PROCESSOR [[gnu::target_clones("arch=x86-64-v4", "avx2", "default")]]
#else
#define CATHLENS_FOR_EACH_PROCESSOR
#endif

namespace cathlens {
namespace {

/// A bf16 is the upper half of a float.
constexpr float valueOf(std::int16_t bits) {
    return std::bit_cast<float>(bits << 16);
}

constexpr float valueOf(std::int32_t bits) {
    return std::bit_cast<float>(bits);
}

/// Numbers that are not negative are in the same order as their bits.
template <typename Bits>
[[gnu::always_inline]] inline float peakOfBits(std::span<const Bits> numbers) {
    Bits peak = 0;
    for (const Bits bits : numbers) {
        peak = std::max(peak, bits);
    }
    return valueOf(peak);
}

template <typename Bits>
[[gnu::always_inline]] inline void roundBits(std::span<const Bits> numbers, float gain,
                                             std::span<std::uint8_t> levels) {
    for (size_t index = 0; index < numbers.size(); ++index) {
        // NOLINTNEXTLINE(bugprone-incorrect-roundings): it is never negative, and lround does not vectorise.
        levels[index] = static_cast<std::uint8_t>(static_cast<int>(valueOf(numbers[index]) * gain + 0.5F));
    }
}

CATHLENS_FOR_EACH_PROCESSOR float peakOf(std::span<const std::int16_t> numbers) {
    return peakOfBits(numbers);
}

CATHLENS_FOR_EACH_PROCESSOR float peakOf(std::span<const std::int32_t> numbers) {
    return peakOfBits(numbers);
}

CATHLENS_FOR_EACH_PROCESSOR void roundTo(std::span<const std::int16_t> numbers, float gain,
                                         std::span<std::uint8_t> levels) {
    roundBits(numbers, gain, levels);
}

CATHLENS_FOR_EACH_PROCESSOR void roundTo(std::span<const std::int32_t> numbers, float gain,
                                         std::span<std::uint8_t> levels) {
    roundBits(numbers, gain, levels);
}

template <typename Bits>
float quantiseBits(const at::Tensor& features, const at::Tensor& levels) {
    constexpr std::int64_t leastForThread = 1 << 16;
    const std::span numbers(static_cast<const Bits*>(features.const_data_ptr()), static_cast<size_t>(features.numel()));
    const std::span rounded(levels.data_ptr<std::uint8_t>(), numbers.size());
    const auto part = [](auto whole, std::int64_t first, std::int64_t end) {
        return whole.subspan(static_cast<size_t>(first), static_cast<size_t>(end - first));
    };
    const float peak = at::parallel_reduce(
        0, features.numel(), leastForThread, 1e-20F,
        [&](std::int64_t first, std::int64_t end, float least) {
            return std::max(least, peakOf(part(numbers, first, end)));
        },
        std::ranges::max);
    at::parallel_for(0, features.numel(), leastForThread, [&](std::int64_t first, std::int64_t end) {
        roundTo(part(numbers, first, end), 255 / peak, part(rounded, first, end));
    });
    return peak / 255;
}

}  // namespace

float quantise(const at::Tensor& features, const at::Tensor& levels) {
    return features.element_size() == 2 ? quantiseBits<std::int16_t>(features, levels)
                                        : quantiseBits<std::int32_t>(features, levels);
}

}  // namespace cathlens
