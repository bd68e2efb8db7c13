#pragma once

#include "archive/Database.h"

namespace cathlens {

/// 0 for a database that holds no archive.
int schemaOf(Database& database);

/// From schema 1 or 2, whose readings were totals, and which only SQLite had.
void rebuildFromTotals(Database& database, int schema, const std::function<void(Database&)>& createTables);

}  // namespace cathlens
