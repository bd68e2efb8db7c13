#pragma once

#include "clinical/Worksheet.h"
#include "simulation/CoronaryTree.h"

namespace cathlens {

/// Narrows and occludes the tree, and returns the worksheet of a reader who missed nothing. About a third of patients
/// get no lesion, and a few get many.
Worksheet addDisease(CoronaryTree& tree, Chance& chance);

}  // namespace cathlens
