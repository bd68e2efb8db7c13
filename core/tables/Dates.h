#pragma once

#include <QDate>
#include <QTime>

#include "tables/Table.h"

namespace cathlens {

struct Moment {
    QDate date;
    /// Null when it was not given.
    QTime time;
};

/// Dates as people type them. Whether 3/4/2026 is in March or April follows from the other dates.
class DateReader {
public:
    /// Throws InputError when the columns' dates leave that open, or disagree on it.
    DateReader(const Table& table, const std::vector<qsizetype>& columns);

    /// Absent for a blank cell. Refuses anything else that is not a date.
    [[nodiscard]] std::optional<Moment> at(const TableRow& row, qsizetype column) const;
    /// Null unless it is a date.
    [[nodiscard]] QDate dayAt(const TableRow& row, qsizetype column) const;

private:
    QStringList header_;
    bool monthFirst_ = false;
};

/// Null unless it is such as 14:05, 14:05:30 or 2:05 pm.
QTime timeIn(const QString& cell);

}  // namespace cathlens
