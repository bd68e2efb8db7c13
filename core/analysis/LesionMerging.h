#pragma once

#include "analysis/FrameLesions.h"

namespace cathlens {

/// A narrowing in one frame of one run.
struct Sighting {
    size_t run = 0;
    int frame = 0;
    FrameLesion lesion;
};

struct DraftLesion {
    Place place;
    /// The median over the frames of the view that shows it tightest.
    double percent = 0;
    /// A frame of that view which measures `percent`. The other sightings keep no contour.
    Sighting clearest;
    std::vector<Sighting> sightings;

    /// Suspected, but measured below SYNTAX's threshold. It is proposed, and not scored.
    [[nodiscard]] bool isBorderline() const { return std::round(percent) < significantPercent; }
    [[nodiscard]] std::vector<size_t> runs() const;
    /// That of its place, and any other that most sightings include.
    [[nodiscard]] std::set<Segment> segments() const;
    /// The median in the view that foreshortens it least.
    [[nodiscard]] std::optional<double> lengthMm() const;
    /// The class that most sightings give.
    [[nodiscard]] std::optional<Medina> bifurcation() const;
};

/// The narrowings of one run that recur at one place in at least three frames, and in a third of those measured.
std::vector<DraftLesion> persistentLesions(const std::vector<Sighting>& sightings, size_t framesMeasured);

/// Joins lesions of different runs that lie at the same place. In the order of the tree.
std::vector<DraftLesion> mergedAcrossViews(const std::vector<DraftLesion>& lesions);

}  // namespace cathlens
