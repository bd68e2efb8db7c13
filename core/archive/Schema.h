#pragma once

#include "archive/Database.h"

namespace cathlens {

/// Brings the database to this release's schema in one transaction. A newer one is refused untouched.
void migrate(Database& database);

}  // namespace cathlens
