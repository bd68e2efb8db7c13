#pragma once

#include "clinical/Segment.h"
#include "simulation/Heart.h"

namespace cathlens {

/// Lengths and diameters are in millimetres.
struct LumenPoint {
    static constexpr double spacing = 0.4;

    HeartPlace place;
    cv::Vec3d position;
    double fromOstium = 0;
    double healthyDiameter = 0;
    double diameter = 0;
    /// Absent in the branches that SYNTAX does not name.
    std::optional<Segment> segment;
    /// The share of full contrast that gets here: less beyond an occlusion, where it comes late through collaterals.
    double filling = 1;
    bool calcified = false;
    /// Its index in the worksheet.
    std::optional<size_t> lesion;
};

struct Fork {
    size_t vessel = 0;
    size_t point = 0;
};

struct Vessel {
    /// Absent for the trunk.
    std::optional<Fork> origin;
    std::vector<LumenPoint> points;
};

/// The trunk is first, and every vessel comes after the one that feeds it.
using Artery = std::vector<Vessel>;

struct CoronaryTree {
    Dominance dominance = Dominance::right;
    Artery left;
    Artery right;

    Artery& of(Side side) { return side == Side::left ? left : right; }
    [[nodiscard]] const Artery& of(Side side) const { return side == Side::left ? left : right; }
};

CoronaryTree growHealthyTree(const Heart& heart, Chance& chance);

}  // namespace cathlens
