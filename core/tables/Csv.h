#pragma once

#include "tables/Table.h"

namespace cathlens {

/// Cells separated by commas, semicolons, tabs or bars. Throws InputError with the bare reason.
std::vector<TableRow> parseCsv(const std::string& bytes);

/// Quoted, and guarded so that a spreadsheet never takes it for a formula.
std::string csvText(const std::string& text);

}  // namespace cathlens
