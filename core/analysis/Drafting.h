#pragma once

#include "analysis/Findings.h"
#include "clinical/Review.h"
#include "clinical/Worksheet.h"

namespace cathlens {

/// Scores the lesions of the used runs by the SYNTAX rules. The caller names the source.
Draft draftFrom(const std::vector<DraftLesion>& lesions, const Study& study, const std::vector<RunFindings>& runs,
                const Review& review);

/// With the answers that were measured, and no pin.
Lesion worksheetLesionOf(const DraftLesion& lesion);

}  // namespace cathlens
