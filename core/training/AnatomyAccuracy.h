#pragma once

#include <filesystem>

#include "jobs/Progress.h"
#include "networks/AnatomyModel.h"

namespace cathlens {

struct AnatomyAccuracy {
    double sideAccuracy = 0;
    /// A drafted lesion finds an outlined stenosis when it lies within 8 pixels of it. Each is found once.
    double lesionRecall = 0;
    double lesionPrecision = 0;

    /// For the pack's manifest.
    [[nodiscard]] std::string sentence() const;
};

/// On the validation splits under `arcade`, frame by frame.
AnatomyAccuracy measureAccuracy(const AnatomyModel& model, const std::filesystem::path& arcade,
                                const Progress& progress);

}  // namespace cathlens
