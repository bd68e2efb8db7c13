#pragma once

#include "commands/Terminal.h"

namespace cathlens {

void printEvaluation(const Json& evaluation);

}  // namespace cathlens
