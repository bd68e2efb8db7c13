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
};

/// The calculator asks which segment fills first only where the answer can score.
bool asksAboutFilling(const Occlusion& occlusion, Dominance dominance);

/// Scores as the official calculator does, implausible anatomy included. Throws InputError for a worksheet that the
/// calculator could not hold, such as a segment that does not exist under its dominance.
SyntaxScore scoreOf(const Worksheet& worksheet);

}  // namespace cathlens
