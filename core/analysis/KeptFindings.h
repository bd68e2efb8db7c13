#pragma once

#include "analysis/Models.h"
#include "clinical/Review.h"

// Findings as the archive keeps them, so that a study reopens without being analysed again.
namespace cathlens {

/// Differs whenever the findings could: with the runs, the corrections, the clinical values or the packs.
std::string inputsOf(const Study& study, const Review& review, const PackDigests& packs);

/// False while they are incomplete, or rest on a file that could not be read this time.
bool areWorthKeeping(const Findings& findings, const Study& study);

/// Without the ballot. Heat maps keep 8 bits, as many as are shown.
std::string encodeFindings(const Findings& findings);

/// Absent for bytes that are damaged.
std::optional<Findings> decodeFindings(std::string_view bytes);

}  // namespace cathlens
