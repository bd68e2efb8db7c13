#include "analysis/Place.h"

#include <cmath>
#include <limits>

namespace cathlens {

double distanceBetween(Place a, Place b) {
    // One view's 12a is another's 12b.
    if (parentOf(a.segment) == parentOf(b.segment) && nameOf(a.segment) == nameOf(b.segment)) {
        return std::abs(a.fraction - b.fraction);
    }
    if (parentOf(b.segment) == a.segment) {
        return 1 - a.fraction + b.fraction;
    }
    if (parentOf(a.segment) == b.segment) {
        return 1 - b.fraction + a.fraction;
    }
    return std::numeric_limits<double>::infinity();
}

}  // namespace cathlens
