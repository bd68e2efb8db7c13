#pragma once

#include <filesystem>

#include "jobs/Progress.h"

namespace cathlens {

enum class CohortLayout : std::uint8_t { dicom, cardioSyntax };

struct SimulationPlan {
    int studies = 10;
    int seed = 1;
    CohortLayout layout = CohortLayout::dicom;
    int size = 512;
    double framesPerSecond = 15;
    /// Passes over the seed's other patients.
    bool multivesselOnly = false;
};

/// Writes the studies and their truth as docs/reference/simulator.md lays them out, and returns their total scores. The
/// table of labels is written last. Throws InputError when `folder` holds anything.
std::vector<double> simulateCohort(const SimulationPlan& plan, const std::filesystem::path& folder,
                                   const Progress& progress = {});

}  // namespace cathlens
