#pragma once

#include "archive/Archive.h"

namespace cathlens {

enum class ScoringModel : std::uint8_t { draft, regressor };

struct ModelResult {
    ScoringModel model{};
    std::string pack;
    /// Tells packs of one name apart.
    std::string digest;
    /// Absent where the study does not show that artery, or both.
    std::optional<Points> total;
    std::optional<Points> left;
    std::optional<Points> right;
};

/// "Draft (anatomy)"
QString raterName(const QString& model, const QString& pack);

/// Each replaces the same pack's earlier result, unless that still holds and more of the study's runs were open for it.
void saveResults(Archive& archive, StudyId study, const std::vector<ModelResult>& results, int runsOpen);

/// All that the models last found in a study, with a digest of what it was found from.
struct KeptAnalysis {
    std::string inputs;
    std::string findings;
};

void keepAnalysis(Archive& archive, StudyId study, const KeptAnalysis& analysis);
/// Empty if there is none.
KeptAnalysis keptAnalysisOf(Archive& archive, StudyId study);

}  // namespace cathlens
