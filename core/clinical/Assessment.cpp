#include "clinical/Assessment.h"

#include "clinical/Extent.h"
#include "clinical/SyntaxScore.h"
#include "language/Translation.h"

namespace cathlens {

using Kind = Assessment::Kind;

AssessedScores scoresOf(const Assessment& assessment) {
    if (assessment.kind == Kind::worksheet) {
        const SyntaxScore score = scoreOf(assessment.worksheet);
        return {score.total, score.left, score.right, diseasedVessels(assessment.worksheet)};
    }
    return assessment.kind == Kind::total ? AssessedScores{.total = assessment.total, .vessels = assessment.vessels}
                                          : AssessedScores{};
}

std::optional<std::string> objectionToSigning(const Assessment& assessment) {
    if (assessment.kind == Kind::worksheet) {
        return assessment.hasDominance ? std::nullopt : std::optional(translated("Choose right or left dominance."));
    }
    if (assessment.kind == Kind::notEvaluable) {
        return assessment.whyNotEvaluable.empty() ? std::optional(translated("Say why the study cannot be evaluated."))
                                                  : std::nullopt;
    }
    if (!assessment.total) {
        return translated("Enter a score from 0 to {}, in whole or half points.", Points::highestPlausible);
    }
    if (assessment.total->value() < assessment.vessels) {
        return translated("Each diseased vessel scores at least one point.");
    }
    return std::nullopt;
}

Assessment asSigned(const Assessment& assessment) {
    Assessment kept{.kind = assessment.kind, .draftPack = assessment.draftPack, .rejected = assessment.rejected};
    if (assessment.kind == Kind::worksheet) {
        kept.worksheet = assessment.worksheet;
        kept.hasDominance = assessment.hasDominance;
    } else if (assessment.kind == Kind::total) {
        kept.total = assessment.total;
        kept.vessels = assessment.vessels;
    } else {
        kept.whyNotEvaluable = assessment.whyNotEvaluable;
    }
    return kept;
}

}  // namespace cathlens
