#pragma once

#include "analysis/Findings.h"

// Results in words, so that the window and the command line say the same and neither drops a caveat.
namespace cathlens {

struct Wording {
    std::string headline;
    std::string detail;
    /// About this study.
    std::vector<std::string> warnings;
    /// About the model, ending with its source.
    std::vector<std::string> notes;
};

Wording wordingOf(const Draft& draft);
Wording wordingOf(const Regression& regression);
Wording wordingOf(const TreatmentVote& vote);

std::string sentenceOn(const RunSources& sources);

/// "Mid RCA (2), 71%" and "2 points. In 2 of 3 views: runs 1 and 5.".
std::string titleOf(const Draft::ScoredLesion& scored);
std::string detailOf(const Draft::ScoredLesion& scored);
std::string titleOf(const EarlyEnd& end);
std::string detailOf(const EarlyEnd& end);

/// "run 3" or "runs 1, 2 and 5", from indices.
std::string runList(const std::vector<size_t>& runs);

/// A line for each side, with what the regressor made of each of its runs.
std::string estimatesByView(const std::vector<RunFindings>& runs);

}  // namespace cathlens
