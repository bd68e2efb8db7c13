#pragma once

#include <set>
#include <string>
#include <vector>

#include "clinical/Segment.h"

namespace cathlens {

/// Side branches at an occlusion: under 1.5 mm, at least 1.5 mm, or some of each.
enum class SideBranch : std::uint8_t { none, small, large, both };

/// Which limbs of a bifurcation are narrowed.
struct Medina {
    bool proximal = false;
    bool distal = false;
    bool branch = false;

    /// "1,0,1", or "101" with an empty separator.
    [[nodiscard]] std::string text(std::string_view separator = ",") const;
    bool operator==(const Medina&) const = default;
};

struct Occlusion {
    Segment startsIn{};
    bool oldOrUnknownAge = false;
    bool bluntStump = false;
    bool bridging = false;
    /// The first segment beyond the occlusion that contrast reaches.
    std::optional<Segment> firstFilling;
    bool nothingFills = false;
    SideBranch sideBranch = SideBranch::none;

    bool operator==(const Occlusion&) const = default;
};

/// Where a reader saw a lesion.
struct Pin {
    /// Its Run::id.
    std::string run;
    /// From 0.
    int frame = 0;
    /// In pixels.
    double x = 0;
    double y = 0;

    bool operator==(const Pin&) const = default;
};

struct Lesion {
    std::set<Segment> segments;
    std::optional<Occlusion> occlusion;
    /// How many of its segments, 1 to 4, are diseased.
    std::optional<int> trifurcation;
    std::optional<Medina> bifurcation;
    bool angleUnder70 = false;
    bool aortoOstial = false;
    bool tortuous = false;
    bool longerThan20mm = false;
    bool calcified = false;
    bool thrombus = false;
    /// It then leaves the residual score.
    bool treated = false;
    std::optional<Pin> pin;

    bool operator==(const Lesion&) const = default;
};

struct Worksheet {
    Dominance dominance = Dominance::right;
    std::vector<Lesion> lesions;
    std::set<Segment> diffuse;

    [[nodiscard]] bool hasLesionIn(Segment segment) const;
    bool operator==(const Worksheet&) const = default;
};

/// The official calculator asks these only of some lesions, and an answer to a question it would not ask scores
/// nothing.
bool asksAboutForks(const Lesion& lesion);
bool asksAboutOstium(const Lesion& lesion);
bool asksAboutLength(const Lesion& lesion);

}  // namespace cathlens
