#pragma once

#include <optional>

#include "tables/Table.h"

// What every table needs.
namespace cathlens {

/// The first whose whole heading matches the regular expression, in any case.
std::optional<qsizetype> columnNamed(const QStringList& header, const QString& pattern);

/// The column that fits the first pattern that any fits, with spaces and punctuation ignored. Throws InputError when
/// two fit it.
std::optional<qsizetype> bestColumn(const QStringList& headings, std::initializer_list<QString> patterns);

/// Empty, or such as "n/a".
bool isBlank(const QString& cell);

/// Throws InputError that names the row's line.
[[noreturn]] void refuse(const TableRow& row, const QString& cause);

/// Refuses a row with more cells than the header.
void checkWidth(const Table& table, const TableRow& row);

/// Absent for an empty cell, or one such as "n/a". Refuses anything else that is not a SYNTAX score.
std::optional<double> scoreIn(const Table& table, const TableRow& row, qsizetype column);

/// Drops totals, means and repeated headers.
void dropSummaries(Table& table);

}  // namespace cathlens
