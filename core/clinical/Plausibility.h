#pragma once

#include <string>

#include "clinical/Worksheet.h"

namespace cathlens {

/// What a reader should look at again: anatomy that cannot be, and answers that were not scored.
std::vector<std::string> warningsAbout(const Worksheet& worksheet);

}  // namespace cathlens
