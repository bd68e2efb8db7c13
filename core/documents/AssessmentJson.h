#pragma once

#include "clinical/Assessment.h"

// An assessment as the archive keeps it.
namespace cathlens {

std::string encodeAssessment(const Assessment& assessment);

/// Throws a std::exception for anything that `encodeAssessment` cannot have written.
Assessment decodeAssessment(std::string_view text);

}  // namespace cathlens
