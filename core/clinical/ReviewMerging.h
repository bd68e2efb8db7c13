#pragma once

#include "clinical/Review.h"

namespace cathlens {

/// `stored`, with the changes that lead `from` one review `to` another. What another workstation has changed meanwhile
/// stays.
Review withChanges(Review stored, const Review& from, const Review& to);

}  // namespace cathlens
