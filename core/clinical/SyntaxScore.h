#pragma once

#include "clinical/Points.h"
#include "clinical/Worksheet.h"

namespace cathlens {

struct ScoreItem {
    std::string finding;
    Points points;
};

struct LesionScore {
    std::vector<ScoreItem> items;
    Points total;
};

struct SyntaxScore {
    std::vector<LesionScore> lesions;
    Points diffuse;
    Points total;
    /// They add up to the total. A lesion with segments of both arteries counts as right.
    Points left;
    Points right;
    /// Of the lesions that are not treated, with the diffuse disease. Absent while none is treated.
    std::optional<Points> residual;
};

/// The calculator asks which segment fills first only where the answer can score.
bool asksAboutFilling(const Occlusion& occlusion, Dominance dominance);

/// Scores as the official calculator does, implausible anatomy included. Throws InputError for a worksheet that the
/// calculator could not hold, such as a segment that does not exist under its dominance.
SyntaxScore scoreOf(const Worksheet& worksheet);

}  // namespace cathlens
