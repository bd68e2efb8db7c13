#pragma once

#include <cmath>
#include <numeric>
#include <optional>
#include <span>

namespace cathlens {

struct Spread {
    double mean = 0;
    /// The sample's, so absent for one value.
    std::optional<double> deviation;
};

/// Needs at least one value.
inline Spread spreadOf(std::span<const double> values) {
    const auto count = static_cast<double>(values.size());
    const double mean = std::reduce(values.begin(), values.end()) / count;
    const double squares = std::transform_reduce(values.begin(), values.end(), 0.0, std::plus(),
                                                 [&](double value) { return std::pow(value - mean, 2); });
    return {mean, count > 1 ? std::optional(std::sqrt(squares / (count - 1))) : std::nullopt};
}

/// Between neighbours, as NumPy has it. Needs at least one value.
inline double quantileOf(std::span<const double> sorted, double share) {
    const double position = share * static_cast<double>(sorted.size() - 1);
    return std::lerp(sorted[static_cast<size_t>(position)], sorted[static_cast<size_t>(std::ceil(position))],
                     position - std::floor(position));
}

}  // namespace cathlens
