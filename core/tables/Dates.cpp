#include "tables/Dates.h"

#include <QRegularExpression>

#include "errors/InputError.h"
#include "language/Translation.h"
#include "tables/Cells.h"

namespace cathlens {
namespace {

/// Two-digit years are from here on.
constexpr int earliestYear = 1970;

/// The date and the time, which may be empty.
std::pair<QString, QString> partsOf(const QString& cell) {
    static const QRegularExpression clock(R"((?:,? |T)(\d{1,2}:\d\d.*)$)");
    const auto match = clock.match(cell);
    return {match.hasMatch() ? cell.left(match.capturedStart()) : cell, match.captured(1)};
}

QDate dateIn(QString text, bool monthFirst) {
    if (const int serial = text.toInt(); serial >= 25'569 && serial < 73'051) {
        return QDate(1899, 12, 30).addDays(serial);  // A spreadsheet's count of days, from 1970 to 2099.
    }
    // Nobody writes the month first between full stops.
    const QString numeric = monthFirst && !text.contains(u'.') ? "M d " : "d M ";
    static const QRegularExpression separators(R"((?<=\d)(st|nd|rd|th)\b|[-/.,])");
    text = text.replace(separators, " ").simplified().replace("Sept ", "Sep ");
    for (const QString& format : QStringList{"yyyy M d", "yyyyMMdd", numeric + "yyyy", numeric + "yy", "d MMM yyyy",
                                             "d MMM yy", "d MMMM yyyy", "MMM d yyyy", "MMMM d yyyy", "dMMMyyyy"}) {
        if (const QDate date = QDate::fromString(text, format, earliestYear); date.year() >= earliestYear) {
            return date;
        }
    }
    return {};
}

}  // namespace

DateReader::DateReader(const Table& table, const std::vector<qsizetype>& columns) : header_(table.header) {
    bool dayFirst = false;
    int lineOfEither = 0;
    for (const TableRow& row : table.rows) {
        for (const qsizetype column : columns) {
            const QString text = partsOf(row.cells.value(column)).first;
            const QDate one = dateIn(text, /*monthFirst=*/false);
            const QDate other = dateIn(text, /*monthFirst=*/true);
            dayFirst = dayFirst || (one.isValid() && other.isNull());
            monthFirst_ = monthFirst_ || (one.isNull() && other.isValid());
            lineOfEither = one.isValid() && other.isValid() && one != other ? row.line : lineOfEither;
        }
    }
    if (lineOfEither > 0 && dayFirst == monthFirst_) {
        throw InputError(
            translated("its dates do not show whether line {} has the day or the month first; write them as 2026-03-31",
                       lineOfEither));
    }
}

QDate DateReader::dayAt(const TableRow& row, qsizetype column) const {
    return dateIn(partsOf(row.cells.value(column)).first, monthFirst_);
}

std::optional<Moment> DateReader::at(const TableRow& row, qsizetype column) const {
    const QString cell = row.cells.value(column);
    if (isBlank(cell)) {
        return std::nullopt;
    }
    const QString clock = partsOf(cell).second;
    const Moment moment{dayAt(row, column), timeIn(clock)};
    if (!moment.date.isValid() || (!clock.isEmpty() && moment.time.isNull())) {
        refuse(row, QObject::tr("the cell under %1 is not a date such as 2026-03-31").arg(header_[column]));
    }
    // Exports give midnight to dates that have no time.
    return moment.time == QTime(0, 0) ? Moment{moment.date} : moment;
}

QTime timeIn(const QString& cell) {
    for (const char* format : {"H:mm", "H:mm:ss", "H:mm:ss.z", "h:mm ap", "h:mm:ss ap", "h:mmap"}) {
        if (const QTime time = QTime::fromString(cell.toLower(), format); time.isValid()) {
            return time;
        }
    }
    return {};
}

}  // namespace cathlens
