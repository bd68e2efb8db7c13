#pragma once

#include "evaluation/Figures.h"
#include "evaluation/TreatmentCalls.h"

namespace cathlens {

/// The treatment paper's figures, with the keys that docs/reference/treatment.md lists. The methods have called the
/// same studies in each fold, and the first is tested against the others.
Json evaluationOf(std::span<const TreatmentMethod> methods);

/// A row for each fold and study, with each method's probability and share of votes.
std::string predictionsCsv(std::span<const TreatmentMethod> methods);

/// For a pack's card.
std::string accuracySentence(const TreatmentMethod& method);

}  // namespace cathlens
