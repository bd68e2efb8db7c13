#pragma once

#include <optional>
#include <span>

// Two-tailed tests on Student's t, for two lists of equal length.
namespace cathlens {

struct TestResult {
    double statistic = 0;
    double p = 0;
};

/// The statistic is t, positive where the first are higher. Absent unless the differences vary.
std::optional<TestResult> pairedTTest(std::span<const double> first, std::span<const double> second);

/// The statistic is Pearson's r. Absent for fewer than three pairs, or a list that does not vary.
std::optional<TestResult> correlationOf(std::span<const double> first, std::span<const double> second);

}  // namespace cathlens
