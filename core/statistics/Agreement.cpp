#include "statistics/Agreement.h"

#include <algorithm>
#include <cmath>
#include <functional>

#include "statistics/Bands.h"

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

}  // namespace

MeanSquares meanSquaresOf(std::span<const ScorePair> pairs) {
    const auto n = static_cast<double>(pairs.size());
    const double bias = meanOf(pairs, &ScorePair::difference);
    return {.ofStudies = 2 * meanSquareAbout(meanOf(pairs, &ScorePair::mean), pairs, &ScorePair::mean) * n / (n - 1),
            .ofRaters = n * bias * bias / 2,
            .residual = meanSquareAbout(bias, pairs, &ScorePair::difference) * n / (n - 1) / 2};
}

Agreement agreementOf(std::span<const ScorePair> pairs) {
    Agreement agreement{.count = static_cast<int>(pairs.size())};
    if (pairs.empty()) {
        return agreement;
    }
    const double bias = meanOf(pairs, &ScorePair::difference);
    agreement.bias = bias;
    agreement.meanAbsoluteError = meanOf(pairs, [](const ScorePair& pair) { return std::abs(pair.difference()); });
    const Confusion bands = bandConfusion(pairs);
    agreement.sameBand = bands.correct();
    agreement.weightedF1 = bands.weightedF1();
    agreement.weightedKappa = bands.weightedKappa();

    if (const double n = agreement.count; n > 1) {
        const auto [studies, raters, residual] = meanSquaresOf(pairs);
        if (const double whole = studies + residual + 2 * (raters - residual) / n; whole > 1e-12) {
            agreement.intraclass = (studies - residual) / whole;
        }
        const double deviation = std::sqrt(2 * residual);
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
