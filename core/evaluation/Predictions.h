#pragma once

#include "analysis/Models.h"
#include "cohorts/Cohort.h"
#include "evaluation/HeatOnLesions.h"
#include "jobs/Progress.h"

namespace cathlens {

/// Without their heat maps.
struct StudyPrediction {
    const CohortStudy* study = nullptr;
    SidePrediction left;
    SidePrediction right;

    [[nodiscard]] const SidePrediction& of(Side side) const { return side == Side::left ? left : right; }
    [[nodiscard]] double total() const { return left.score + right.score; }
    [[nodiscard]] double totalOfFold(size_t fold) const { return left.foldScores[fold] + right.foldScores[fold]; }
};

struct Predictions {
    std::vector<StudyPrediction> studies;
    HeatOnLesions heat;
};

/// Scores those of the studies that show both sides, from the runs that the cohort gives each side.
Predictions predictStudies(const Regressor& regressor, const Cohort& cohort, std::span<const size_t> studies,
                           const std::filesystem::path& decoderProgram, const Progress& progress);

}  // namespace cathlens
