#pragma once

#include <span>

#include "simulation/CoronaryTree.h"

namespace cathlens {

/// Neighbouring points of one vessel.
struct Stretch {
    Side side = Side::left;
    size_t vessel = 0;
    size_t first = 0;
    size_t count = 0;

    [[nodiscard]] double length() const { return static_cast<double>(count) * LumenPoint::spacing; }

    /// Cut short where it would leave this stretch.
    [[nodiscard]] Stretch part(double fromMillimetres, double millimetres) const {
        const size_t skipped =
            std::min(count - 1, static_cast<size_t>(std::max(0.0, fromMillimetres) / LumenPoint::spacing));
        return {side, vessel, first + skipped,
                std::clamp<size_t>(static_cast<size_t>(millimetres / LumenPoint::spacing), 1, count - skipped)};
    }

    [[nodiscard]] auto in(auto& tree) const { return std::span(tree.of(side)[vessel].points).subspan(first, count); }
};

/// Absent when this heart has no such segment.
inline std::optional<Stretch> stretchOf(const CoronaryTree& tree, Segment segment) {
    const Artery& artery = tree.of(sideOf(segment));
    for (size_t vessel = 0; vessel < artery.size(); ++vessel) {
        const auto& points = artery[vessel].points;
        if (const auto first = std::ranges::find(points, segment, &LumenPoint::segment); first != points.end()) {
            return Stretch{sideOf(segment), vessel, static_cast<size_t>(first - points.begin()),
                           static_cast<size_t>(std::ranges::count(points, segment, &LumenPoint::segment))};
        }
    }
    return std::nullopt;
}

}  // namespace cathlens
