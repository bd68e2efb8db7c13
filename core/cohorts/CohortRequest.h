#pragma once

#include "analysis/Models.h"

namespace cathlens {

struct CohortRequest {
    std::filesystem::path folder;
    /// The table, unless it has its usual name in the folder.
    std::optional<std::filesystem::path> labels;
    std::filesystem::path decoderProgram;
    /// For the packs that find the side and key frame of each run that the folder's runs.csv does not list.
    ModelRequest models;
    /// Where their answers are kept, since finding them takes long.
    std::optional<std::filesystem::path> foundSides;
    /// Goes on without the rows at fault.
    bool skipFaults = false;
};

}  // namespace cathlens
