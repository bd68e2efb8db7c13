#pragma once

#include "analysis/Findings.h"
#include "clinical/Review.h"
#include "clinical/Worksheet.h"

namespace cathlens {

/// Scores the lesions of the used runs by the SYNTAX rules. The caller names the source.
Draft draftFrom(const std::vector<DraftLesion>& lesions, const Study& study, const std::vector<RunFindings>& runs,
                const Review& review);

/// For a reader to correct, with each lesion pinned where it is clearest.
Worksheet worksheetOf(const Draft& draft, const Study& study);

}  // namespace cathlens
