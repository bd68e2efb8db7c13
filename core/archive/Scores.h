#pragma once

#include "archive/Archive.h"
#include "archive/Reader.h"
#include "clinical/Segment.h"
#include "statistics/ScoreTable.h"

namespace cathlens {

struct ScoreQuery {
    /// Simulated and real studies never mix.
    bool simulated = false;
    /// Absent for totals.
    std::optional<Side> side;
    /// Each reader's last blind version, in place of their last. The reference, which never is blind, stays.
    bool blindOnly = false;
    /// Digests by name. Results of other weights under one of these names are marked stale.
    std::map<std::string, std::string> packsInUse;
};

/// Readers first, then models, without outdated results. In blind mode it has only the studies that the reader has
/// signed in their round. It notes that the reader has seen those in which there is anything to compare.
ScoreTable scoresFor(Archive& archive, const ScoreQuery& query, const Reader& reader);

}  // namespace cathlens
