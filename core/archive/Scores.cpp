#include "archive/Scores.h"

#include <QHash>

#include "archive/Readings.h"
#include "archive/Results.h"
#include "archive/Sightings.h"

namespace cathlens {
namespace {

std::optional<double> scoreIn(const QVariant& halves) {
    const auto points = pointsIn(halves);
    return points ? std::optional(points->value()) : std::nullopt;
}

class Gatherer {
public:
    Gatherer(Archive& archive, const ScoreQuery& query, const Reader& reader)
        : archive_(archive), query_(query), reader_(reader) {
        if (query.side) {
            column_ = *query.side == Side::left ? "left_side" : "right_side";
        }
    }

    ScoreTable run() {
        addStudies();
        addReadings();
        addResults();
        noteWhatIsSeen();
        return std::move(table_);
    }

private:
    struct Row {
        size_t position = 0;
        bool isSeen = false;
        /// The first rater to have scored it, until there is a second.
        std::optional<size_t> onlyRater;
        bool hasSeveralRaters = false;
        bool hasOthersScore = false;
    };

    void addStudies() {
        QString statement =
            "SELECT id, label, EXISTS (SELECT 1 FROM sightings WHERE study = id AND reader_key = ?) FROM studies WHERE "
            "simulated = ?";
        QVariantList values{sqlText(reader_.key()), query_.simulated ? 1 : 0};
        if (reader_.blind) {
            statement += " AND id IN (SELECT study FROM readings WHERE reader_key = ? AND round = ?)";
            values << sqlText(reader_.key()) << static_cast<int>(reader_.round);
        }
        for (QSqlQuery row = archive_.run(statement + " ORDER BY id", values); row.next();) {
            const StudyId id = row.value(0).toLongLong();
            rows_[id] = {table_.addStudy(row.value(1).toString().toStdString(), id), row.value(2).toBool()};
        }
    }

    void addReadings() {
        QHash<std::pair<QString, Round>, size_t> raters;
        const QString ownKey = reader_.key();
        const QString statement =
            QString("SELECT study, reader_key, round, %1, draft_pack, reader FROM readings %2 ORDER BY id")
                .arg(column_, query_.blindOnly ? "WHERE blind = 1 OR round = 0" : "");
        for (QSqlQuery row = archive_.run(statement); row.next();) {
            if (const auto study = rows_.find(row.value(0).toLongLong()); study != rows_.end()) {
                const std::pair key(row.value(1).toString(), static_cast<Round>(row.value(2).toInt()));
                if (!raters.contains(key)) {
                    raters[key] = table_.addRater(raterName(row.value(5).toString(), key.second).toStdString());
                }
                add(*study, raters[key], scoreIn(row.value(3)), row.value(4).toString().toStdString());
                study->hasOthersScore = study->hasOthersScore || key.first != ownKey;
            }
        }
    }

    void addResults() {
        std::map<std::array<QString, 3>, size_t> raters;
        const QString statement =
            QString("SELECT study, model, pack, digest, %1 FROM results WHERE outdated = 0 AND %1 IS NOT NULL")
                .arg(column_);
        for (QSqlQuery row = archive_.run(statement); row.next();) {
            if (const auto study = rows_.find(row.value(0).toLongLong()); study != rows_.end()) {
                const std::array key{row.value(1).toString(), row.value(2).toString(), row.value(3).toString()};
                if (!raters.contains(key)) {
                    raters[key] = addModel(key[0], key[1], key[2]);
                }
                add(*study, raters[key], scoreIn(row.value(4)), {});
                study->hasOthersScore = true;
            }
        }
    }

    /// Other weights under the same name are another rater.
    size_t addModel(const QString& model, const QString& pack, const QString& digest) {
        const auto inUse = query_.packsInUse.find(pack.toStdString());
        const bool isStale = inUse != query_.packsInUse.end()
                                 ? inUse->second != digest.toStdString()
                                 : std::ranges::count(table_.raters(), raterName(model, pack).toStdString()) > 0;
        return table_.addRater(
            raterName(model, isStale ? QObject::tr("%1, stale %2").arg(pack, digest.left(6)).trimmed() : pack)
                .toStdString(),
            ScoreTable::Model{pack.toStdString(), model == "draft"});
    }

    void add(Row& row, size_t rater, std::optional<double> score, const std::string& draftPack) {
        table_.setScore(row.position, rater, score, draftPack);
        row.hasSeveralRaters = row.hasSeveralRaters || row.onlyRater.value_or(rater) != rater;
        row.onlyRater = rater;
    }

    void noteWhatIsSeen() {
        std::vector<StudyId> newlySeen;
        for (const auto [id, row] : rows_.asKeyValueRange()) {
            if (row.hasSeveralRaters && row.hasOthersScore && !row.isSeen) {
                newlySeen.push_back(id);
            }
        }
        std::ranges::sort(newlySeen);
        noteSeen(archive_, newlySeen, reader_);
    }

    Archive& archive_;
    const ScoreQuery& query_;
    const Reader& reader_;
    QString column_ = "total";
    QHash<StudyId, Row> rows_;
    ScoreTable table_;
};

}  // namespace

ScoreTable scoresFor(Archive& archive, const ScoreQuery& query, const Reader& reader) {
    return Gatherer(archive, query, reader).run();
}

}  // namespace cathlens
