#pragma once

#include "clinical/Review.h"

namespace cathlens {

/// `stored`, with the changes that lead from `before` to `after`. What another workstation has changed meanwhile stays.
Review withChanges(Review stored, const Review& before, const Review& after);

}  // namespace cathlens
