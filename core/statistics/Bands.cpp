#include "statistics/Bands.h"

#include <array>

#include "clinical/Points.h"

namespace cathlens {
namespace {

constexpr std::array boundaries{topOfLowBand, topOfIntermediateBand};

}  // namespace

size_t bandIndex(double score) {
    return static_cast<size_t>(bandOf(Points::nearest(score)));
}

Confusion bandConfusion(std::span<const ScorePair> pairs) {
    Confusion confusion(boundaries.size() + 1);
    for (const ScorePair& pair : pairs) {
        confusion.add(bandIndex(pair.reference), bandIndex(pair.other));
    }
    return confusion;
}

BandErrors bandErrors(std::span<const ScorePair> pairs) {
    BandErrors errors;
    double distance = 0;
    for (const ScorePair& pair : pairs) {
        const size_t truth = bandIndex(pair.reference);
        const size_t predicted = bandIndex(pair.other);
        if (predicted != truth) {
            ++errors.count;
            errors.acrossTwoBands += truth + predicted == 2 ? 1 : 0;
            distance += std::abs(pair.other - boundaries.at(predicted > truth ? truth : truth - 1));
            errors.meanDistance = distance / errors.count;
        }
    }
    return errors;
}

}  // namespace cathlens
