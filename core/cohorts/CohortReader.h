#pragma once

#include "analysis/Models.h"
#include "cohorts/Cohort.h"
#include "jobs/Progress.h"

namespace cathlens {

struct CohortRequest {
    /// CardioSyntax's, or one of DICOM studies.
    std::filesystem::path folder;
    /// The studies' scores; labels.csv in the folder by default.
    std::optional<std::filesystem::path> labels;
    std::filesystem::path decoderProgram;
    /// For the anatomy pack, which finds the side of each run that the folder's runs.csv does not list.
    ModelRequest models;
    /// Where the sides that it finds are kept, since finding them takes long.
    std::optional<std::filesystem::path> foundSides;
    /// Goes on without the rows at fault.
    bool skipFaults = false;
};

/// Checks every row, and reads every frame that such a regressor would. Throws InputError that lists the rows at fault.
Cohort readCohort(const CohortRequest& request, const RegressorArchitecture& architecture, const Progress& progress);

}  // namespace cathlens
