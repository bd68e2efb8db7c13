#include "tables/Cells.h"

#include <QRegularExpression>
#include <algorithm>

#include "clinical/Points.h"
#include "errors/InputError.h"
#include "language/Translation.h"
#include "tables/Numbers.h"

namespace cathlens {

std::optional<qsizetype> columnNamed(const QStringList& header, const QString& pattern) {
    const QRegularExpression heading(QRegularExpression::anchoredPattern(QString("(?=.)(?:%1)").arg(pattern)),
                                     QRegularExpression::CaseInsensitiveOption);
    const qsizetype column = header.indexOf(heading);
    return column < 0 ? std::nullopt : std::optional(column);
}

std::optional<qsizetype> bestColumn(const QStringList& headings, std::initializer_list<QString> patterns) {
    QStringList bare = headings;
    bare.replaceInStrings(QRegularExpression("[ _().,/?:#=-]"), "");
    for (const QString& pattern : patterns) {
        if (const auto column = columnNamed(bare, pattern)) {
            bare[*column].clear();
            if (const auto rival = columnNamed(bare, pattern)) {
                throw InputError(translated(R"(the columns "{}" and "{}" mean the same; rename one)",
                                            headings[*column].toStdString(), headings[*rival].toStdString()));
            }
            return column;
        }
    }
    return std::nullopt;
}

bool isBlank(const QString& cell) {
    static const QStringList blanks{"", "-", "–", "—", "?", ".", "na", "n/a", "#n/a", "nan", "null", "unknown"};
    return blanks.contains(cell, Qt::CaseInsensitive);
}

void refuse(const TableRow& row, const QString& cause) {
    throw InputError(translated("line {}: {}", row.line, cause.toStdString()));
}

void checkWidth(const Table& table, const TableRow& row) {
    if (row.cells.size() > table.header.size()) {
        refuse(row,
               translated("has more cells than the header; put quotation marks around values that hold the separator"));
    }
}

std::optional<double> scoreIn(const Table& table, const TableRow& row, qsizetype column) {
    const QString cell = row.cells.value(column);
    if (isBlank(cell) || cell.compare("none", Qt::CaseInsensitive) == 0) {
        return std::nullopt;
    }
    const auto score = numberIn(cell);
    if (!score || *score < 0 || *score > Points::highestPlausible) {
        refuse(row,
               QObject::tr("\"%1\" under %2 is not a SYNTAX score from 0 to %3; correct it or leave the cell empty")
                   .arg(cell.left(40), table.header[column], QString::number(Points::highestPlausible)));
    }
    return score;
}

void dropSummaries(Table& table) {
    // Only from the first total on: before it, SD is somebody's initials.
    QStringList summaries{"total", "totals", "sum", "mean", "average", "median"};
    const auto isSummary = [&](const TableRow& row) {
        return summaries.contains(row.cells.front(), Qt::CaseInsensitive);
    };
    const auto firstSummary = std::ranges::find_if(table.rows, isSummary);
    summaries << "sd";
    table.rows.erase(std::remove_if(firstSummary, table.rows.end(), isSummary), table.rows.end());
    std::erase_if(table.rows, [&](const TableRow& row) { return row.cells == table.header; });
}

}  // namespace cathlens
