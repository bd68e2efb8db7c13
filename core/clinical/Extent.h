#pragma once

#include "clinical/Points.h"
#include "clinical/Worksheet.h"

// How many of the LAD, the circumflex and the RCA are diseased. The left main counts as the first two.
namespace cathlens {

inline constexpr int fewestVesselsOfMultivessel = 2;

int diseasedVessels(const Worksheet& worksheet);

/// Whether a reader's total, and their count of diseased vessels if they gave one, show less than multivessel disease.
bool rulesOutMultivessel(Points total, std::optional<int> vessels);

}  // namespace cathlens
