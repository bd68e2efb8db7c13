#pragma once

#include "archive/Archive.h"
#include "archive/Reader.h"
#include "statistics/ScoreTable.h"

namespace cathlens {

/// One score of a file, and what importing does with it.
struct ImportedScore {
    enum class Fate : std::uint8_t {
        added,
        alreadyThere,
        differsFromSigned,
        noStudy,
        severalStudies,
        studyNamedTwice,
        notInHalfPoints
    };

    /// As the file names them.
    QString study;
    QString reader;
    double score = 0;
    Fate fate = Fate::added;
    /// The archive's study, where just one matches.
    std::optional<StudyId> match;
    QString matchLabel;
};

/// Matches each study by its UID, its patient's ID or name, or the name of its folder. It adds no reading, but notes
/// that `viewer` has seen the scores that matched.
std::vector<ImportedScore> previewImport(Archive& archive, const ScoreTable& scores, const Reader& viewer);

/// Adds, all or none, the scores whose fate is still to be added, and returns how many. No signed reading is replaced.
int importScores(Archive& archive, const ScoreTable& scores, const QString& fileName, const Reader& viewer);

}  // namespace cathlens
