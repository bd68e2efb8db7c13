#pragma once

#include "analysis/Engine.h"
#include "archive/Reader.h"
#include "session/KeptStudies.h"

// Analysing the worklist's next studies, so that their results are there when they open.
namespace cathlens {

struct UpcomingStudy {
    StudyId id = 0;
    StudyFiles files;
    Review review;
    /// Of the findings that the archive has, if any.
    std::string keptInputs;
};

std::vector<UpcomingStudy> upcomingStudies(Archive& archive, const Reader& reader, bool simulated, StudyId current);

/// Absent if its kept findings still hold, or if it cannot be read now. Throws Cancelled.
std::optional<AnalysedStudy> analyseAhead(const UpcomingStudy& upcoming, Engine& engine,
                                          const std::filesystem::path& decoderProgram, const Progress& progress);

}  // namespace cathlens
