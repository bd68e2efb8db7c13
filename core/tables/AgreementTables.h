#pragma once

#include "statistics/AgreementReport.h"

// Agreement as CSV, with a byte order mark so that Excel reads names as UTF-8. An unknown figure is an empty cell.
namespace cathlens {

/// A row for each pair of raters.
std::string statisticsCsv(std::span<const ComparedPair> compared);
/// A row for each band: the limits within it, and how the other sorted the studies that the reference put there.
std::string bandsCsv(const ComparedPair& compared);
/// A row for each study, in a form that CathLens opens again. Without names, studies are numbered.
std::string scoresCsv(const ComparedPair& compared, std::span<const ScorePair> pairs, bool withNames);

}  // namespace cathlens
