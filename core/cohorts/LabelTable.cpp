#include "cohorts/LabelTable.h"

#include <format>

#include "cohorts/StudyIndex.h"
#include "errors/InputError.h"
#include "tables/Cells.h"
#include "tables/Numbers.h"

namespace cathlens {
namespace {

namespace fs = std::filesystem;

struct Columns {
    std::optional<qsizetype> total;
    std::optional<qsizetype> left;
    std::optional<qsizetype> right;
    std::optional<qsizetype> split;
    std::vector<qsizetype> otherReaders;
};

/// Not one of initials or dates, nor of one side's scores.
bool holdsAReadersTotals(const Table& table, qsizetype column) {
    return columnNamed({table.header[column]}, "(reader|expert)(?![ _-]?(id|no)$|.*(left|right|lca|rca)).+") &&
           std::ranges::any_of(table.rows,
                               [&](const TableRow& row) { return numberIn(row.cells.value(column)).has_value(); });
}

Columns columnsOf(const Table& table) {
    Columns columns{.total = bestColumn(table.header, {"(total)?syntax(total)?(score)?", "(total)?(score)?"}),
                    .left = scoreColumnOf(Side::left, table.header),
                    .right = scoreColumnOf(Side::right, table.header),
                    .split = bestColumn(table.header, {"split", "set"})};
    if (!columns.total && !(columns.left && columns.right)) {
        throw InputError("needs scores under syntax_left and syntax_right, or syntax");
    }
    for (qsizetype column = 0; column < table.header.size(); ++column) {
        if (holdsAReadersTotals(table, column)) {
            columns.otherReaders.push_back(column);
        }
    }
    return columns;
}

bool isMarkedForTest(const TableRow& row, const QString& cell) {
    if (!QStringList{"", "train", "training", "test"}.contains(cell, Qt::CaseInsensitive)) {
        refuse(row, "its split is not train, test or empty");
    }
    return cell.compare("test", Qt::CaseInsensitive) == 0;
}

void addScores(CohortStudy& study, const Table& table, const TableRow& row, const Columns& columns) {
    checkWidth(table, row);
    const auto score = [&](std::optional<qsizetype> column) {
        return column ? scoreIn(table, row, *column) : std::nullopt;
    };
    const auto left = score(columns.left);
    const auto right = score(columns.right);
    const auto sum = left && right ? std::optional(*left + *right) : std::nullopt;
    const auto total = score(columns.total) ? score(columns.total) : sum;
    if (!total) {
        refuse(row, "has no total, and not a score for each side");
    }
    if (sum && std::abs(*sum - *total) > 0.01) {
        refuse(row, QString("left and right add up to %1, but the total is %2").arg(*sum).arg(*total));
    }
    if (left > total || right > total) {
        refuse(row, "a side scores more than the total");
    }
    // A blank side follows from the total and the other side, or from a total of 0.
    const auto rest = [&](std::optional<double> other) {
        return other || *total == 0 ? std::optional(*total - other.value_or(0)) : std::nullopt;
    };
    study.total = *total;
    study.left.score = left ? left : rest(right);
    study.right.score = right ? right : rest(left);
    study.markedForTest = isMarkedForTest(row, row.cells.value(columns.split.value_or(-1)));
    for (const qsizetype column : columns.otherReaders) {
        if (const auto reading = score(column)) {
            study.otherReadings[table.header[column].toStdString()] = *reading;
        }
    }
}

Cohort cohortIn(const Table& table, const std::vector<Study>& studies, const fs::path& folder) {
    StudyIndex index(table, studies, folder);
    const Columns columns = columnsOf(table);
    Cohort cohort;
    for (const TableRow& row : table.rows) {
        try {
            const auto named = index.namedIn(row);
            if (named.size() > 1) {
                refuse(row, QString("names %1 studies; add a study_uid column").arg(named.size()));
            }
            CohortStudy study;
            index.fill(study, row, *named.front());
            addScores(study, table, row, columns);
            cohort.studies.push_back(std::move(study));
        } catch (const InputError& error) {
            cohort.faults.emplace_back(error.what());
        }
    }
    if (index.studiesClaimed() < studies.size()) {
        cohort.notes.push_back(
            std::format("Studies with no row in the table: {}.", studies.size() - index.studiesClaimed()));
    }
    return cohort;
}

}  // namespace

std::optional<qsizetype> scoreColumnOf(Side side, const QStringList& header) {
    const QString word = side == Side::left ? "left" : "right";
    const QString artery = side == Side::left ? "lca" : "rca";
    return bestColumn(header, {QString("syntax(score)?(%1|%2)|(%1|%2)syntax(score)?").arg(word, artery),
                               QString("(score)?%1(score)?|%2score").arg(word, artery)});
}

Cohort readLabelTable(const fs::path& file, const std::vector<Study>& studies, const fs::path& folder) {
    Table table = readTable(file);
    dropSummaries(table);
    try {
        Cohort cohort = cohortIn(table, studies, folder);
        cohort.table = file;
        return cohort;
    } catch (const InputError& error) {
        throw InputError(file, error.what());
    }
}

}  // namespace cathlens
