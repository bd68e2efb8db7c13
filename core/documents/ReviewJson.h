#pragma once

#include <nlohmann/json_fwd.hpp>

#include "clinical/Review.h"

namespace cathlens {

/// Throws InputError naming the key at fault.
ClinicalValues parseClinicalValues(const nlohmann::json& document);

/// The form in which the archive keeps a review.
nlohmann::json toJson(const Review& review);
Review parseReview(const nlohmann::json& document);

}  // namespace cathlens
