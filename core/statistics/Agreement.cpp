#include "statistics/Agreement.h"

#include <algorithm>
#include <functional>

#include "clinical/Points.h"

namespace cathlens {
namespace {

double meanOf(std::span<const ScorePair> pairs, const auto& quantity) {
    double sum = 0;
    for (const ScorePair& pair : pairs) {
        sum += std::invoke(quantity, pair);
    }
    return sum / static_cast<double>(pairs.size());
}

double meanSquareAbout(double centre, std::span<const ScorePair> pairs, const auto& quantity) {
    return meanOf(pairs, [&](const ScorePair& pair) { return std::pow(std::invoke(quantity, pair) - centre, 2); });
}

void compareBands(std::span<const ScorePair> pairs, Agreement& agreement) {
    double weightedF1 = 0;
    for (const Band band : {Band::low, Band::intermediate, Band::high}) {
        int byReference = 0;
        int byOther = 0;
        int byBoth = 0;
        for (const ScorePair& pair : pairs) {
            const bool reference = bandOf(Points::nearest(pair.reference)) == band;
            const bool other = bandOf(Points::nearest(pair.other)) == band;
            byReference += reference ? 1 : 0;
            byOther += other ? 1 : 0;
            byBoth += reference && other ? 1 : 0;
        }
        agreement.sameBand += byBoth;
        weightedF1 += byReference * 2.0 * byBoth / std::max(1, byReference + byOther);
    }
    agreement.weightedF1 = weightedF1 / agreement.count;
}

}  // namespace

Agreement agreementOf(std::span<const ScorePair> pairs) {
    Agreement agreement{.count = static_cast<int>(pairs.size())};
    if (pairs.empty()) {
        return agreement;
    }
    const double bias = meanOf(pairs, &ScorePair::difference);
    agreement.bias = bias;
    agreement.meanAbsoluteError = meanOf(pairs, [](const ScorePair& pair) { return std::abs(pair.difference()); });
    compareBands(pairs, agreement);

    if (const double n = agreement.count; n > 1) {
        const double deviation = std::sqrt(meanSquareAbout(bias, pairs, &ScorePair::difference) * n / (n - 1));
        agreement.deviation = deviation;
        agreement.lower = bias - 1.96 * deviation;
        agreement.upper = bias + 1.96 * deviation;
    }
    const double variance = meanSquareAbout(meanOf(pairs, &ScorePair::reference), pairs, &ScorePair::reference);
    if (variance > 1e-12) {
        agreement.rSquared = 1 - meanSquareAbout(0, pairs, &ScorePair::difference) / variance;
    }
    return agreement;
}

}  // namespace cathlens
