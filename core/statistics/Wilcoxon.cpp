#include "statistics/Wilcoxon.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

namespace cathlens {
namespace {

constexpr size_t mostForExactTest = 50;

// Ranks are doubled throughout, so that those of ties are whole numbers too.

double exactTail(const std::vector<size_t>& ranks, size_t positiveSum) {
    std::vector<double> chanceOfSum(positiveSum + 1);
    chanceOfSum.front() = 1;
    for (const size_t rank : ranks) {
        for (size_t sum = positiveSum + 1; sum-- > 0;) {
            chanceOfSum[sum] = (chanceOfSum[sum] + (sum >= rank ? chanceOfSum[sum - rank] : 0)) / 2;
        }
    }
    return std::reduce(chanceOfSum.begin(), chanceOfSum.end());
}

double normalTail(const std::vector<size_t>& ranks, size_t positiveSum) {
    double mean = 0;
    double variance = 0;
    for (const size_t rank : ranks) {
        mean += static_cast<double>(rank) / 2;
        variance += std::pow(static_cast<double>(rank) / 2, 2);
    }
    return std::erfc((mean - static_cast<double>(positiveSum)) / std::sqrt(variance) / std::numbers::sqrt2) / 2;
}

}  // namespace

std::optional<double> wilcoxonBelowZero(std::vector<double> differences) {
    std::erase(differences, 0.0);
    if (differences.empty()) {
        return std::nullopt;
    }
    const auto magnitude = [](double difference) { return std::abs(difference); };
    std::ranges::sort(differences, {}, magnitude);
    std::vector<size_t> ranks;
    size_t positiveSum = 0;
    for (const double difference : differences) {
        const auto tied = std::ranges::equal_range(differences, magnitude(difference), {}, magnitude);
        ranks.push_back(2 * static_cast<size_t>(tied.begin() - differences.begin()) + tied.size() + 1);
        positiveSum += difference > 0 ? ranks.back() : 0;
    }
    return ranks.size() <= mostForExactTest ? exactTail(ranks, positiveSum) : normalTail(ranks, positiveSum);
}

}  // namespace cathlens
