#pragma once

#include <optional>
#include <vector>

namespace cathlens {

/// The one-tailed p of Wilcoxon's signed-rank test that the differences lie below 0. Zeros are dropped, and ties share
/// their mean rank. Exact up to 50 differences, and from the normal approximation above that. Absent when all are 0.
std::optional<double> wilcoxonBelowZero(std::vector<double> differences);

}  // namespace cathlens
