#include "cohorts/LabelTable.h"

#include <QHash>
#include <QRegularExpression>
#include <format>
#include <set>

#include "errors/InputError.h"
#include "tables/Cells.h"
#include "tables/Numbers.h"

namespace cathlens {
namespace {

namespace fs = std::filesystem;

struct Columns {
    qsizetype study = 0;
    std::optional<qsizetype> patient;
    std::optional<qsizetype> total;
    std::optional<qsizetype> left;
    std::optional<qsizetype> right;
    std::optional<qsizetype> split;
    std::vector<qsizetype> otherReaders;
};

/// The column that fits the first pattern that any fits. Throws InputError when two fit it.
std::optional<qsizetype> bestColumn(const QStringList& headings, std::initializer_list<const char*> patterns) {
    QStringList bare = headings;
    bare.replaceInStrings(QRegularExpression("[ _().-]"), "");
    for (const char* pattern : patterns) {
        if (const auto column = columnNamed(bare, pattern)) {
            bare[*column].clear();
            if (const auto rival = columnNamed(bare, pattern)) {
                throw InputError(std::format(R"(the columns "{}" and "{}" mean the same; rename one)",
                                             headings[*column].toStdString(), headings[*rival].toStdString()));
            }
            return column;
        }
    }
    return std::nullopt;
}

/// Not one of initials or dates, nor of one side's scores.
bool holdsAReadersTotals(const Table& table, qsizetype column) {
    return columnNamed({table.header[column]}, "(reader|expert)(?![ _-]?(id|no)$|.*(left|right|lca|rca)).+") &&
           std::ranges::any_of(table.rows,
                               [&](const TableRow& row) { return numberIn(row.cells.value(column)).has_value(); });
}

Columns columnsOf(const Table& table) {
    const char* const patient = "patient(id|no|number)?";
    const auto study = bestColumn(
        table.header, {"study(instance)?uid|uid", "folder", "(study|case)(id|no|number)?", patient, "mrn", "id"});
    Columns columns{.study = study.value_or(0),
                    .patient = bestColumn(table.header, {patient, "mrn"}),
                    .total = bestColumn(table.header, {"(total)?syntax(total)?(score)?", "(total)?(score)?"}),
                    .left = bestColumn(table.header, {"syntax(score)?(left|lca)|(left|lca)syntax(score)?",
                                                      "(score)?left(score)?|lcascore"}),
                    .right = bestColumn(table.header, {"syntax(score)?(right|rca)|(right|rca)syntax(score)?",
                                                       "(score)?right(score)?|rcascore"}),
                    .split = bestColumn(table.header, {"split", "set"})};
    if (!study || !(columns.total || (columns.left && columns.right))) {
        throw InputError(
            "needs a column named study, study_uid or patient_id, and scores under syntax_left and "
            "syntax_right, or syntax");
    }
    for (qsizetype column = 0; column < table.header.size(); ++column) {
        if (holdsAReadersTotals(table, column)) {
            columns.otherReaders.push_back(column);
        }
    }
    return columns;
}

QString keyOf(const std::string& name) {
    return QString::fromStdString(name).normalized(QString::NormalizationForm_KC).simplified().toCaseFolded();
}

/// A study answers to its UID, its patient's ID, and the name of any folder above its files.
QHash<QString, std::set<size_t>> namesOf(const std::vector<Study>& studies, const fs::path& folder) {
    QHash<QString, std::set<size_t>> names;
    for (size_t index = 0; index < studies.size(); ++index) {
        const Study& study = studies[index];
        names[keyOf(study.identity.uid)].insert(index);
        names[keyOf(study.identity.patientId)].insert(index);
        const fs::path above = study.runs.front().file.parent_path().lexically_relative(folder);
        for (const fs::path& name : above) {
            names[keyOf(name)].insert(index);
        }
        names[keyOf(above)].insert(index);
    }
    names.remove("");
    return names;
}

bool isMarkedForTest(const TableRow& row, const QString& cell) {
    if (!QStringList{"", "train", "training", "test"}.contains(cell, Qt::CaseInsensitive)) {
        refuse(row, "its split is not train, test or empty");
    }
    return cell.compare("test", Qt::CaseInsensitive) == 0;
}

CohortStudy scoresOf(const Table& table, const TableRow& row, const Columns& columns) {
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
    CohortStudy study{.row = std::format("line {}", row.line),
                      .total = *total,
                      .left = {left ? left : rest(right)},
                      .right = {right ? right : rest(left)},
                      .markedForTest = isMarkedForTest(row, row.cells.value(columns.split.value_or(-1)))};
    for (const qsizetype column : columns.otherReaders) {
        if (const auto reading = score(column)) {
            study.otherReadings[table.header[column].toStdString()] = *reading;
        }
    }
    return study;
}

using UidsByPatient = QHash<QString, std::vector<std::string>>;

UidsByPatient uidsByPatient(const std::vector<Study>& studies) {
    UidsByPatient uids;
    for (const Study& study : studies) {
        uids[keyOf(study.identity.patientId)].push_back(study.identity.uid);
    }
    uids.remove("");
    return uids;
}

/// The table's patient if it names one, since anonymisers often blank the header's or give each study a new one.
void identifyPatient(CohortStudy& entry, const TableRow& row, const Columns& columns, const UidsByPatient& uids) {
    const QString inFiles = keyOf(entry.study.identity.patientId);
    const QString inTable = row.cells.value(columns.patient.value_or(-1)).toCaseFolded();
    if (inTable != inFiles && uids.contains(inTable)) {
        refuse(row, "its study's files are of another patient than its patient ID");
    }
    const QString patient = inTable.isEmpty() ? inFiles : inTable;
    entry.patient = patient.isEmpty() ? entry.study.identity.uid : patient.toStdString();
    entry.uidsOfPatient = uids.value(patient);
}

}  // namespace

Cohort readLabelTable(const fs::path& file, const std::vector<Study>& studies, const fs::path& folder) {
    Table table = readCsv(file);
    dropSummaries(table);
    Columns columns;
    try {
        columns = columnsOf(table);
    } catch (const InputError& error) {
        throw InputError(file, error.what());
    }
    const auto names = namesOf(studies, folder);
    const UidsByPatient uids = uidsByPatient(studies);
    Cohort cohort{.table = file};
    std::map<size_t, int> lineOfStudy;
    for (const TableRow& row : table.rows) {
        try {
            const std::set<size_t> named = names.value(row.cells.value(columns.study).toCaseFolded());
            if (named.size() != 1) {
                refuse(row, named.empty() ? "no study has that UID, patient ID or folder name"
                                          : QString("names %1 studies; add a study_uid column").arg(named.size()));
            }
            if (const auto [earlier, isNew] = lineOfStudy.try_emplace(*named.begin(), row.line); !isNew) {
                refuse(row, QString("names the same study as line %1").arg(earlier->second));
            }
            CohortStudy study = scoresOf(table, row, columns);
            study.study = studies[*named.begin()];
            identifyPatient(study, row, columns, uids);
            cohort.studies.push_back(std::move(study));
        } catch (const InputError& error) {
            cohort.faults.emplace_back(error.what());
        }
    }
    if (lineOfStudy.size() < studies.size()) {
        cohort.notes.push_back(
            std::format("Studies with no row in the table: {}.", studies.size() - lineOfStudy.size()));
    }
    return cohort;
}

}  // namespace cathlens
