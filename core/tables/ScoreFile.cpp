#include "tables/ScoreFile.h"

#include <QHash>
#include <algorithm>

#include "clinical/Points.h"
#include "errors/InputError.h"
#include "files/JsonFile.h"
#include "language/Translation.h"
#include "tables/Cells.h"
#include "tables/Names.h"
#include "tables/Numbers.h"

namespace cathlens {
namespace {

constexpr size_t mostRaters = 200;

const char* const studyHeading = "((study|case|patient|exam|subject)[ _-]?)?(u?id|n[or]\\.?|number|name|#)?";
const char* const readerHeading = "(reader|rater|observer|expert|grader)[ _-]?(id|name)?";
const char* const scoreHeading = "(syntax)?[ _-]?(total)?[ _-]?(score)?";

bool isNumber(const QString& cell) {
    return numberIn(cell).has_value();
}

std::string lineOf(const TableRow& row) {
    return translated("line {}", row.line);
}

class Collector {
public:
    void addReader(const QString& reader) {
        if (!readers_.contains(readerKey(reader))) {
            readers_[readerKey(reader)] = scores_.addRater(reader.toStdString());
        }
        if (scores_.raters().size() > mostRaters) {
            throw InputError(translated("has more than the limit of {} readers", mostRaters));
        }
    }

    /// `where` is such as "line 3".
    void add(const std::string& where, const QString& study, const QString& reader, std::optional<double> score) {
        if (!score) {
            return;
        }
        if (study.isEmpty() || reader.isEmpty()) {
            throw InputError(study.isEmpty() ? translated("{}: a score has no study", where)
                                             : translated("{}: a score has no reader", where));
        }
        addReader(reader);
        if (!studies_.contains(readerKey(study))) {
            studies_[readerKey(study)] = scores_.addStudy(study.toStdString());
        }
        const size_t studyRow = studies_[readerKey(study)];
        const size_t rater = readers_[readerKey(reader)];
        if (scores_.score(studyRow, rater)) {
            throw InputError(translated(R"({}: {} has a second score for study "{}"; keep one)", where,
                                        reader.toStdString(), study.toStdString()));
        }
        scores_.setScore(studyRow, rater, score);
    }

    [[nodiscard]] const ScoreTable& scores() const { return scores_; }

private:
    ScoreTable scores_;
    QHash<QString, size_t> studies_;
    QHash<QString, size_t> readers_;
};

void checkShape(const Table& table) {
    const QStringList afterFirst = table.header.mid(1);
    if (std::ranges::all_of(afterFirst, isNumber)) {
        throw InputError(translated("has no header; name the columns in a first row, such as study,AK,MB"));
    }
    for (const TableRow& row : table.rows) {
        checkWidth(table, row);
    }
}

/// Columns without a single number, such as dates and comments, are not readers.
std::vector<qsizetype> readerColumns(const Table& table, qsizetype studyColumn) {
    std::vector<qsizetype> columns;
    for (qsizetype column = 0; column < table.header.size(); ++column) {
        const bool isRowNumber = column < studyColumn && table.header[column].isEmpty();
        const auto hasNumber = [&](const TableRow& row) { return isNumber(row.cells.value(column)); };
        if (column != studyColumn && !isRowNumber && std::ranges::any_of(table.rows, hasNumber)) {
            columns.push_back(column);
        }
    }
    return columns;
}

/// What a spreadsheet adds around the scores: a row of group names above the header, repeated headers, and totals.
void dropDecoration(Table& table) {
    if (!table.rows.empty() && columnNamed(table.rows.front().cells, studyHeading) &&
        std::ranges::none_of(table.rows.front().cells, isNumber) &&
        table.rows.front().cells.size() >= table.header.size()) {
        table.header = table.rows.front().cells;
    }
    dropSummaries(table);
}

/// The one named so, or else the first that holds anything, unless that could as well be a reader's.
qsizetype studyColumnOf(const Table& table) {
    if (const auto named = columnNamed(table.header, studyHeading)) {
        return *named;
    }
    for (qsizetype column = 0; column < table.header.size(); ++column) {
        QStringList cells;
        std::ranges::transform(table.rows, std::back_inserter(cells),
                               [&](const TableRow& row) { return row.cells.value(column); });
        if (cells.removeAll("") == std::ssize(table.rows)) {
            continue;
        }
        const bool couldBeScores = std::ranges::all_of(
            cells, [](const QString& cell) { return isNumber(cell) && numberIn(cell) <= Points::highestPlausible; });
        if (couldBeScores && !table.header[column].isEmpty()) {
            throw InputError(
                translated(R"(the column "{}" could hold studies or scores; name the studies' column "study")",
                           table.header[column].toStdString()));
        }
        return column;
    }
    return 0;
}

ScoreTable scoresIn(Table table) {
    dropDecoration(table);
    checkShape(table);
    const auto reader = columnNamed(table.header, readerHeading);
    const auto score = columnNamed(table.header, scoreHeading);
    const qsizetype study = studyColumnOf(table);

    Collector collector;
    if (reader && score) {
        for (const TableRow& row : table.rows) {
            collector.add(lineOf(row), row.cells.value(study), row.cells.value(*reader), scoreIn(table, row, *score));
        }
    } else {
        for (const qsizetype column : readerColumns(table, study)) {
            collector.addReader(table.header[column]);
            for (const TableRow& row : table.rows) {
                collector.add(lineOf(row), row.cells.value(study), table.header[column], scoreIn(table, row, column));
            }
        }
    }
    return collector.scores();
}

/// all.json is a list with the first expert's scores. three_experts.json has all three, by study.
ScoreTable cardioSyntaxScoresIn(const nlohmann::json& document) {
    Collector collector;
    int entryNumber = 0;
    for (const auto& [key, entry] : document.items()) {
        const std::string where = translated("entry {}", ++entryNumber);
        if (!entry.is_object() || (document.is_array() && !entry.value("study_uid", nlohmann::json()).is_string())) {
            throw InputError(translated("{} is not a study of CardioSyntax's all.json or three_experts.json", where));
        }
        const QString study =
            QString::fromStdString(document.is_array() ? entry.value("study_uid", "") : key).trimmed();
        for (const auto& [field, reader] : {std::pair{document.is_array() ? "syntax" : "expert0_score", "Expert 1"},
                                            {"expert1_score", "Expert 2"},
                                            {"expert2_score", "Expert 3"}}) {
            const auto score = entry.value(field, nlohmann::json());
            if (score.is_null()) {
                continue;
            }
            if (!score.is_number() || score < 0 || score > Points::highestPlausible) {
                throw InputError(
                    translated("{}: {} is not a number from 0 to {}", where, field, Points::highestPlausible));
            }
            collector.add(where, study, reader, score.get<double>());
        }
    }
    return collector.scores();
}

}  // namespace

ScoreTable readScoreFile(const std::filesystem::path& file, size_t fewestReaders) {
    const bool isJson = QString::fromStdString(file.extension()).toLower() == ".json";
    ScoreTable scores;
    if (isJson) {
        scores = readJsonFile(file, 256, cardioSyntaxScoresIn);
    } else {
        Table table = readTable(file);
        try {
            scores = scoresIn(std::move(table));
        } catch (const InputError& error) {
            throw InputError(file, error.what());
        }
    }
    if (scores.raters().size() < fewestReaders) {
        throw InputError(
            file,
            translated("has scores from {}{}",
                       fewestReaders == 1 ? translated("no reader") : translated("fewer than two readers"),
                       isJson ? ""
                              : translated("; it needs a study column and a column for each reader, or columns named "
                                           "study, reader and score")));
    }
    return scores;
}

}  // namespace cathlens
