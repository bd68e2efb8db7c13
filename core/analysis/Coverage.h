#pragma once

#include "analysis/Findings.h"

// How much of the tree the used runs show.
namespace cathlens {

/// Whether a used run names the segment in at least half of its measured frames.
bool shows(const RunFindings& run, Segment segment);

/// Of the arteries that have a used run.
std::set<Segment> unseenMainSegments(const std::vector<RunFindings>& runs, Dominance dominance);

std::vector<EarlyEnd> earlyEnds(const Study& study, const std::vector<RunFindings>& runs, Dominance dominance);

}  // namespace cathlens
