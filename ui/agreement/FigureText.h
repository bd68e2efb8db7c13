#pragma once

#include <QObject>

#include "statistics/AgreementReport.h"

namespace cathlens {

/// A dash for what is unknown.
inline QString figureText(std::optional<double> value, int decimals) {
    return value ? QString::number(*value, 'f', decimals).replace('-', u'−') : QString(u'–');
}

inline QString intervalText(std::optional<Interval> interval, int decimals) {
    return interval ? QObject::tr("%1 to %2")
                          .arg(figureText(interval->least, decimals), figureText(interval->most, decimals))
                    : figureText({}, 0);
}

inline QString limitsText(const Agreement& figures) {
    const auto& [lower, upper] = std::pair(figures.lower, figures.upper);
    return intervalText(figures.count >= fewestPairsForLimits && lower && upper
                            ? std::optional(Interval{*lower, *upper})
                            : std::nullopt,
                        1);
}

}  // namespace cathlens
