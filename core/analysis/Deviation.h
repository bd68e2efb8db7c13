#pragma once

#include "analysis/Findings.h"

namespace cathlens {

/// How far one network's answers on a study lie from those that it gives in fp32.
struct Deviation {
    /// Sides, key frames and votes.
    bool sameChoices = true;
    /// The most that a side's score or the total moved.
    double points = 0;
    /// Of the run whose heat maps changed most.
    double heatCorrelation = 1;

    [[nodiscard]] bool keepsPromise() const { return sameChoices && points <= 0.5 && heatCorrelation >= 0.98; }
    /// Allows half as much, since a trial sees only a few studies.
    [[nodiscard]] bool passesTrial() const { return sameChoices && points <= 0.25 && heatCorrelation >= 0.99; }
};

/// By task. It leaves out a task of which the study shows nothing: one that gave no result, a regressor that found
/// next to no disease, and any that was shown other frames because a step before it chose differently.
std::map<std::string_view, Deviation> deviationsOf(const Findings& fast, const Findings& exact);

}  // namespace cathlens
