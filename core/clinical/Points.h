#pragma once

#include <cmath>
#include <cstdint>
#include <format>
#include <optional>
#include <string>
#include <string_view>

#include "language/Translation.h"

namespace cathlens {

/// A SYNTAX score or a part of one. Always a whole number of half points.
class Points {
public:
    /// Well above the worst case on record, so anything higher is a slip of the hand.
    static constexpr double highestPlausible = 150;

    constexpr Points() = default;

    static constexpr Points fromHalves(int halves) { return Points(halves); }
    static Points nearest(double score) { return Points(static_cast<int>(std::lround(2 * score))); }
    /// Absent for a number that no worksheet could give.
    static std::optional<Points> exactly(double score) {
        const bool possible = score >= 0 && score <= highestPlausible && nearest(score).value() == score;
        return possible ? std::optional(nearest(score)) : std::nullopt;
    }

    [[nodiscard]] constexpr int halves() const { return halves_; }
    [[nodiscard]] constexpr double value() const { return halves_ / 2.0; }
    [[nodiscard]] std::string text() const { return std::format("{}", value()); }

    constexpr Points operator+(Points other) const { return Points(halves_ + other.halves_); }
    constexpr auto operator<=>(const Points&) const = default;

private:
    constexpr explicit Points(int halves) : halves_(halves) {}

    int halves_ = 0;
};

enum class Band : std::uint8_t { low, intermediate, high };

inline constexpr double topOfLowBand = 22;
inline constexpr double topOfIntermediateBand = 32;

constexpr Band bandOf(Points score) {
    if (score.value() <= topOfLowBand) {
        return Band::low;
    }
    return score.value() <= topOfIntermediateBand ? Band::intermediate : Band::high;
}

constexpr std::string_view nameOf(Band band) {
    if (band == Band::low) {
        return translatable("low");
    }
    return band == Band::intermediate ? translatable("intermediate") : translatable("high");
}

}  // namespace cathlens
