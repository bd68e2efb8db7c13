#pragma once

#include "analysis/Findings.h"
#include "commands/Terminal.h"

namespace cathlens {

Json findingsJson(const Study& study, const Findings& findings);
void printFindings(const Study& study, const Findings& findings);

}  // namespace cathlens
