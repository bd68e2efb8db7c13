#pragma once

#include <compare>
#include <cstddef>

namespace cathlens {

/// A run of the current study, or of the prior one.
struct RunPlace {
    size_t index = 0;
    bool isPrior = false;

    auto operator<=>(const RunPlace&) const = default;
};

}  // namespace cathlens
