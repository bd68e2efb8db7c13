#pragma once

#include <QString>
#include <cmath>
#include <optional>

namespace cathlens {

/// With a decimal point or comma. Nothing here reaches a thousand, so a comma never separates thousands.
inline std::optional<double> numberIn(QString text) {
    bool isNumber = false;
    const double value = text.replace(u',', u'.').toDouble(&isNumber);
    return isNumber && std::isfinite(value) ? std::optional(value) : std::nullopt;
}

}  // namespace cathlens
