#pragma once

#include "analysis/Findings.h"

namespace cathlens {

/// Only what a blind reader needs in order to find their way: each run's artery, use, quality and key frame.
Findings blinded(const Findings& findings);

/// Whether whoever sees them is no longer blind.
bool holdsResult(const Findings& findings);

}  // namespace cathlens
