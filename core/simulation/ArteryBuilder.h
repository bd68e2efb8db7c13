#pragma once

#include "simulation/CoronaryTree.h"

namespace cathlens {

struct VesselPlan {
    /// For a trunk, places on the heart. For a branch, steps from its origin.
    std::vector<HeartPlace> waypoints;
    double firstDiameter = 0;
    double lastDiameter = 0;
    std::optional<Segment> segment;
};

/// Turns plans into winding, tapering vessels on a heart, no two alike.
class ArteryBuilder {
public:
    /// Both are 1 in an average patient.
    struct Habit {
        double calibre = 1;
        double tortuosity = 1;
    };

    ArteryBuilder(const Heart& heart, Habit habit, Chance& chance);

    /// These return the new vessel's index. `at` and `from` are shares of a vessel's length.
    size_t addTrunk(const VesselPlan& plan);
    size_t addBranch(size_t parent, double at, const VesselPlan& plan);
    void nameFrom(size_t vessel, double from, Segment segment);

    /// Adds the twigs.
    Artery finish();

private:
    size_t add(std::optional<Fork> origin, const std::vector<HeartPlace>& course, const VesselPlan& plan);
    void addTwigs(size_t parent);
    [[nodiscard]] size_t pointAt(size_t vessel, double share) const;

    const Heart& heart_;
    Habit habit_;
    Chance& chance_;
    Artery artery_;
};

}  // namespace cathlens
