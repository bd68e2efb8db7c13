#pragma once

#include "tables/Table.h"

namespace cathlens {

/// The rows of each visible sheet. Formulas give their saved values, and dates and times are in ISO 8601. Throws
/// InputError with the bare reason.
std::vector<std::vector<TableRow>> parseXlsx(const std::string& bytes);

}  // namespace cathlens
