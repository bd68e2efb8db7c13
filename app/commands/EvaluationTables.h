#pragma once

#include "commands/Terminal.h"

namespace cathlens {

void printRegressorTables(const Json& evaluation);
void printTreatmentTables(const Json& evaluation);
/// Of filters or selectors.
void printRunTables(const Json& evaluation);

}  // namespace cathlens
