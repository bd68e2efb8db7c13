#pragma once

#include "packs/Pack.h"

namespace cathlens::test {

/// Writes a narrow regressor and treatment classifier with seeded random weights into a library.
void writeTinyPacks(const std::filesystem::path& library, TrainedOn claimed);

/// A filter or a selector that is the surer of its second class, the brighter a frame is.
void writeBrightnessPack(const std::filesystem::path& folder, Architecture architecture, TrainedOn claimed);

}  // namespace cathlens::test
