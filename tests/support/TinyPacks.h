#pragma once

#include "packs/Pack.h"

namespace cathlens::test {

/// Writes a narrow regressor and treatment classifier with seeded random weights into a library.
void writeTinyPacks(const std::filesystem::path& library, TrainedOn claimed);

}  // namespace cathlens::test
