#pragma once

#include <nlohmann/json_fwd.hpp>

#include "clinical/Worksheet.h"

namespace cathlens {

/// Throws InputError naming the lesion and key at fault.
Worksheet parseWorksheet(const nlohmann::json& document);

/// Leaves out the answers that are "no".
nlohmann::ordered_json toJson(const Worksheet& worksheet);

/// `name` is what an error calls it.
Pin parsePin(const nlohmann::json& document, const std::string& name);
nlohmann::ordered_json toJson(const Pin& pin);

}  // namespace cathlens
