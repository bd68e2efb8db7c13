#pragma once

#include "cohorts/Cohort.h"
#include "tables/Table.h"

namespace cathlens {

/// Joins a site's table of scores to its studies, leaving every run unsorted in `CohortStudy::study`. Throws InputError
/// when the table lacks a column; what is wrong with a row goes into `Cohort::faults`.
Cohort readLabelTable(const std::filesystem::path& file, const std::vector<Study>& studies,
                      const std::filesystem::path& folder);

std::optional<qsizetype> scoreColumnOf(Side side, const QStringList& header);

}  // namespace cathlens
