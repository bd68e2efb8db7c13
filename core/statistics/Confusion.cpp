#include "statistics/Confusion.h"

#include <algorithm>
#include <functional>

namespace cathlens {
namespace {

struct Tally {
    int truly = 0;
    int predicted = 0;
    int both = 0;

    [[nodiscard]] double precision() const { return both / std::max(1.0, static_cast<double>(predicted)); }
    [[nodiscard]] double recall() const { return both / std::max(1.0, static_cast<double>(truly)); }
    [[nodiscard]] double f1() const { return 2.0 * both / (truly + predicted); }
};

std::vector<Tally> talliesOf(const std::vector<std::vector<int>>& counts) {
    std::vector<Tally> tallies(counts.size());
    for (size_t truth = 0; truth < counts.size(); ++truth) {
        for (size_t predicted = 0; predicted < counts.size(); ++predicted) {
            tallies[truth].truly += counts[truth][predicted];
            tallies[predicted].predicted += counts[truth][predicted];
        }
        tallies[truth].both = counts[truth][truth];
    }
    std::erase_if(tallies, [](const Tally& tally) { return tally.truly + tally.predicted == 0; });
    return tallies;
}

template <typename Quantity>
auto sumOf(const std::vector<Tally>& tallies, Quantity quantity) {
    std::remove_cvref_t<std::invoke_result_t<Quantity, const Tally&>> sum = 0;
    for (const Tally& tally : tallies) {
        sum += std::invoke(quantity, tally);
    }
    return sum;
}

double meanOf(const std::vector<Tally>& tallies, auto quantity) {
    return sumOf(tallies, quantity) / static_cast<double>(tallies.size());
}

}  // namespace

int Confusion::total() const {
    return sumOf(talliesOf(counts_), &Tally::truly);
}

int Confusion::correct() const {
    return sumOf(talliesOf(counts_), &Tally::both);
}

double Confusion::accuracy() const {
    return static_cast<double>(correct()) / total();
}

double Confusion::macroPrecision() const {
    return meanOf(talliesOf(counts_), &Tally::precision);
}

double Confusion::macroRecall() const {
    return meanOf(talliesOf(counts_), &Tally::recall);
}

double Confusion::macroF1() const {
    return meanOf(talliesOf(counts_), &Tally::f1);
}

double Confusion::weightedF1() const {
    return sumOf(talliesOf(counts_), [](const Tally& tally) { return tally.truly * tally.f1(); }) / total();
}

std::optional<double> Confusion::weightedKappa() const {
    std::vector<double> asTrue(counts_.size());
    std::vector<double> asPredicted(counts_.size());
    const auto weightedSum = [&](const auto& countAt) {
        double sum = 0;
        for (size_t truth = 0; truth < counts_.size(); ++truth) {
            for (size_t predicted = 0; predicted < counts_.size(); ++predicted) {
                sum += static_cast<double>(std::max(truth, predicted) - std::min(truth, predicted)) *
                       countAt(truth, predicted);
            }
        }
        return sum;
    };
    for (size_t one = 0; one < counts_.size(); ++one) {
        for (size_t other = 0; other < counts_.size(); ++other) {
            asTrue[one] += counts_[one][other];
            asPredicted[one] += counts_[other][one];
        }
    }
    const double observed = weightedSum([&](size_t truth, size_t predicted) { return counts_[truth][predicted]; });
    const double byChance =
        weightedSum([&](size_t truth, size_t predicted) { return asTrue[truth] * asPredicted[predicted]; });
    return byChance > 0 ? std::optional(1 - observed * total() / byChance) : std::nullopt;
}

}  // namespace cathlens
