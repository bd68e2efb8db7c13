#pragma once

#include <nlohmann/json_fwd.hpp>

#include "clinical/Worksheet.h"

namespace cathlens {

/// Throws InputError naming the lesion and key at fault.
Worksheet parseWorksheet(const nlohmann::json& document);

/// Leaves out the answers that are "no".
nlohmann::ordered_json toJson(const Worksheet& worksheet);

}  // namespace cathlens
