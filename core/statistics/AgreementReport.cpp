#include "statistics/AgreementReport.h"

#include <boost/math/distributions/fisher_f.hpp>
#include <boost/math/distributions/students_t.hpp>
#include <numbers>

#include "statistics/Bands.h"
#include "statistics/Chance.h"
#include "statistics/Spread.h"
#include "statistics/Student.h"

namespace cathlens {
namespace {

constexpr double upperTail = 0.975;

std::optional<Interval> around(std::optional<double> centre, double reach) {
    return centre ? std::optional(Interval{*centre - reach, *centre + reach}) : std::nullopt;
}

std::optional<Interval> intraclassInterval(std::span<const ScorePair> pairs, double icc) {
    const auto [studies, raters, residual] = meanSquaresOf(pairs);
    const auto n = static_cast<double>(pairs.size());
    const double ofRaters = 2 * icc * raters;
    const double ofResidual = (n * (1 + icc) - 2 * icc) * residual;
    const double freedom =
        std::pow(ofRaters + ofResidual, 2) / (ofRaters * ofRaters + ofResidual * ofResidual / (n - 1));
    if (!std::isfinite(freedom) || freedom < 0.1) {
        return std::nullopt;  // As when the two agree on every study.
    }
    const auto bound = [&](double tail) {
        const double f = quantile(boost::math::fisher_f(n - 1, freedom), tail);
        return n * (studies - f * residual) / (f * (2 * raters + (n - 2) * residual) + n * studies);
    };
    return Interval{bound(upperTail), bound(1 - upperTail)};
}

/// Absent when a tenth of the resamples or more gave no figure, as happens where nearly all studies are alike.
std::optional<Interval> percentilesOf(std::vector<double> values, size_t resamples) {
    if (values.size() < resamples * 9 / 10) {
        return std::nullopt;
    }
    std::ranges::sort(values);
    return Interval{quantileOf(values, 1 - upperTail), quantileOf(values, upperTail)};
}

void addBootstrap(AgreementReport& report, std::span<const ScorePair> pairs) {
    struct Terms {
        float reference;
        float difference;
        size_t cell;
    };
    std::vector<Terms> terms;
    for (const ScorePair& pair : pairs) {
        terms.push_back({static_cast<float>(pair.reference), static_cast<float>(pair.difference()),
                         3 * bandIndex(pair.reference) + bandIndex(pair.other)});
    }
    // With many studies the intervals are narrow, and fewer resamples place them to the last digit shown.
    const size_t resamples = std::clamp<size_t>(10'000'000 / pairs.size(), 200, 10'000);
    const auto n = static_cast<double>(pairs.size());
    std::vector<double> errors;
    std::vector<double> rSquareds;
    std::vector<double> kappas;
    std::vector<double> f1s;
    Chance chance{1};
    while (errors.size() < resamples) {
        double sum = 0;
        double squares = 0;
        double absoluteErrors = 0;
        double squaredErrors = 0;
        std::array<int, 9> cells{};
        for (size_t draw = 0; draw < terms.size(); ++draw) {
            const auto [reference, difference, cell] = terms[chance.below(terms.size())];
            sum += reference;
            squares += double{reference} * reference;
            absoluteErrors += std::abs(difference);
            squaredErrors += double{difference} * difference;
            ++cells[cell];
        }
        errors.push_back(absoluteErrors / n);
        if (const double variation = squares - sum * sum / n; variation > 1e-6) {
            rSquareds.push_back(1 - squaredErrors / variation);
        }
        Confusion bands(3);
        for (size_t cell = 0; cell < cells.size(); ++cell) {
            bands.add(cell / 3, cell % 3, cells[cell]);
        }
        f1s.push_back(bands.weightedF1());
        if (const auto kappa = bands.weightedKappa()) {
            kappas.push_back(*kappa);
        }
    }
    report.meanAbsoluteError = percentilesOf(errors, resamples);
    report.rSquared = percentilesOf(rSquareds, resamples);
    report.weightedKappa = percentilesOf(kappas, resamples);
    report.weightedF1 = percentilesOf(f1s, resamples);
}

std::optional<ProportionalBias> proportionalBiasOf(std::span<const ScorePair> pairs) {
    std::vector<double> means;
    std::vector<double> differences;
    std::ranges::transform(pairs, std::back_inserter(means), &ScorePair::mean);
    std::ranges::transform(pairs, std::back_inserter(differences), &ScorePair::difference);
    const auto correlation = correlationOf(means, differences);
    if (!correlation) {
        return std::nullopt;
    }
    const Spread x = spreadOf(means);
    const Spread y = spreadOf(differences);
    const double slope = correlation->statistic * y.deviation.value_or(0) / x.deviation.value_or(1);
    return ProportionalBias{slope, y.mean - slope * x.mean, correlation->p};
}

}  // namespace

AgreementReport reportOn(std::span<const ScorePair> pairs) {
    AgreementReport report{.figures = agreementOf(pairs), .bands = bandConfusion(pairs)};
    std::array<std::vector<ScorePair>, 3> byBand;
    for (const ScorePair& pair : pairs) {
        byBand.at(bandIndex(pair.mean())).push_back({.reference = pair.reference, .other = pair.other});
    }
    std::ranges::transform(byBand, report.withinBands.begin(), [](const auto& some) { return agreementOf(some); });

    const Agreement& figures = report.figures;
    if (figures.count < fewestPairsForLimits) {
        return report;
    }
    const double n = figures.count;
    const double reach =
        quantile(boost::math::students_t(n - 1), upperTail) * figures.deviation.value_or(0) / std::sqrt(n);
    report.bias = around(figures.bias, reach);
    report.lower = around(figures.lower, std::numbers::sqrt3 * reach);
    report.upper = around(figures.upper, std::numbers::sqrt3 * reach);
    report.intraclass = figures.intraclass ? intraclassInterval(pairs, *figures.intraclass) : std::nullopt;
    report.proportionalBias = proportionalBiasOf(pairs);
    addBootstrap(report, pairs);
    return report;
}

ComparedPair compare(const ScoreTable& table, size_t reference, size_t other, std::span<const ScorePair> pairs) {
    ComparedPair compared{table.raters().at(reference), table.raters().at(other),
                          !table.isDraft(reference) && !table.isDraft(other), reportOn(pairs)};
    if (AgreementReport& report = compared.report; !compared.hasBands) {
        report.figures.weightedKappa = report.figures.weightedF1 = std::nullopt;
        report.weightedKappa = report.weightedF1 = std::nullopt;
    }
    return compared;
}

}  // namespace cathlens
