#pragma once

#include "clinical/Points.h"
#include "clinical/Worksheet.h"

namespace cathlens {

/// What a reader makes of a study, signed or not. Only the part that `kind` names counts.
struct Assessment {
    enum class Kind : std::uint8_t { total, worksheet, notEvaluable };

    Kind kind = Kind::total;
    std::optional<Points> total;
    /// How many are diseased, if a reader who gave only a total said.
    std::optional<int> vessels;

    Worksheet worksheet;
    /// Until then the worksheet is scored as right dominant, and cannot be signed.
    bool hasDominance = false;

    std::string whyNotEvaluable;

    /// The pack whose draft it began from. Empty when it began from nothing.
    std::string draftPack;
    /// The draft's proposals that the reader turned down.
    std::vector<Pin> rejected;

    bool operator==(const Assessment&) const = default;
};

/// All are absent for a study that is not evaluable, and the sides for a total alone.
struct AssessedScores {
    std::optional<Points> total;
    std::optional<Points> left;
    std::optional<Points> right;
    std::optional<int> vessels;
};

AssessedScores scoresOf(const Assessment& assessment);

/// What the reader has to do first, if anything.
std::optional<std::string> objectionToSigning(const Assessment& assessment);

/// Without what its kind does not use, so that a signed reading holds only what was signed.
Assessment asSigned(const Assessment& assessment);

}  // namespace cathlens
