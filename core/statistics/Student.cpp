#include "statistics/Student.h"

#include <algorithm>
#include <boost/math/distributions/students_t.hpp>

#include "statistics/Spread.h"

namespace cathlens {
namespace {

double bothTails(double t, double degreesOfFreedom) {
    return std::isinf(t) ? 0 : 2 * cdf(boost::math::students_t(degreesOfFreedom), -std::abs(t));
}

/// 0 for values that differ only by rounding.
double deviationOf(std::span<const double> values) {
    const double deviation = values.empty() ? 0 : spreadOf(values).deviation.value_or(0);
    return deviation > 1e-12 ? deviation : 0;
}

}  // namespace

std::optional<TestResult> pairedTTest(std::span<const double> first, std::span<const double> second) {
    std::vector<double> differences(first.size());
    std::ranges::transform(first, second, differences.begin(), std::minus());
    if (deviationOf(differences) == 0) {
        return std::nullopt;
    }
    const auto count = static_cast<double>(differences.size());
    const double t = spreadOf(differences).mean / deviationOf(differences) * std::sqrt(count);
    return TestResult{t, bothTails(t, count - 1)};
}

std::optional<TestResult> correlationOf(std::span<const double> first, std::span<const double> second) {
    const double deviations = deviationOf(first) * deviationOf(second);
    if (first.size() < 3 || deviations == 0) {
        return std::nullopt;
    }
    const auto count = static_cast<double>(first.size());
    const auto product = [x = spreadOf(first).mean, y = spreadOf(second).mean](double a, double b) {
        return (a - x) * (b - y);
    };
    const double covariance =
        std::transform_reduce(first.begin(), first.end(), second.begin(), 0.0, std::plus(), product) / (count - 1);
    const double r = std::clamp(covariance / deviations, -1.0, 1.0);
    return TestResult{r, bothTails(r * std::sqrt((count - 2) / (1 - r * r)), count - 2)};
}

}  // namespace cathlens
