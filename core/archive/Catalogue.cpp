#include "archive/Catalogue.h"

#include <QCryptographicHash>
#include <set>

#include "archive/Readings.h"
#include "archive/Results.h"
#include "archive/Sightings.h"

namespace cathlens {
namespace {

/// A condition on `studies`, with the values for its question marks.
struct Condition {
    QString text;
    QVariantList values;

    void add(const QString& more, const QVariantList& moreValues = {}) {
        text += " AND " + more;
        values += moreValues;
    }

    void addUnreadBy(const Reader& reader) {
        const QString hasSigned =
            "EXISTS (SELECT 1 FROM readings WHERE study = studies.id AND reader_key = ? AND round = %1)";
        add("NOT " + hasSigned.arg(static_cast<int>(reader.round)), {sqlText(reader.key())});
        if (reader.round == Round::second) {
            add(hasSigned.arg(static_cast<int>(Round::first)), {sqlText(reader.key())});
        }
    }
};

Condition conditionOf(const StudySearch& search, const Reader& reader) {
    Condition condition{"simulated = ?", {search.simulated ? 1 : 0}};
    const QStringList words = searchable(sqlText(search.words)).split(' ', Qt::SkipEmptyParts);
    for (QString word : words.mid(0, 20)) {
        condition.add(
            "(search LIKE ? ESCAPE '!' OR uid = ?)",
            {'%' + word.replace(QRegularExpression("([%_!])"), "!\\1") + '%', sqlText(search.words.trimmed())});
    }
    if (search.only == StudySearch::Only::unread) {
        condition.addUnreadBy(reader);
    } else if (search.only == StudySearch::Only::awaitingConsensus) {
        condition.add("NOT EXISTS (SELECT 1 FROM readings WHERE study = studies.id AND reader_key = '')");
        condition.add("(SELECT count(*) FROM readings WHERE study = studies.id AND round = 1 AND version = 1) > 1");
    }
    return condition;
}

class Listing {
public:
    Listing(Archive& archive, std::vector<ListedStudy>& studies, const Reader& reader)
        : archive_(archive), reader_(reader) {
        std::vector<StudyId> ids;
        for (ListedStudy& study : studies) {
            byId_[ids.emplace_back(study.id)] = &study;
        }
        among_ = QString(" WHERE study IN (%1)").arg(idList(ids));
    }

    void addReadings() {
        // From then on, one's own first round is something to be blind to.
        const bool hasBegunSecondRound =
            !archive_
                 .value("SELECT 1 FROM readings WHERE round = 2 AND reader_key = ? LIMIT 1", {sqlText(reader_.key())})
                 .isNull();
        std::map<std::tuple<StudyId, QString, Round>, size_t> positions;
        for (QSqlQuery row =
                 archive_.run("SELECT study, reader_key, round, reader, total FROM readings" + among_ + " ORDER BY id");
             row.next();) {
            ListedStudy& study = studyOf(row);
            const QString key = row.value(1).toString();
            const auto round = static_cast<Round>(row.value(2).toInt());
            const bool isOwn = key == reader_.key() && round == reader_.round;
            study.isSigned = study.isSigned || isOwn;
            if (isOwn || !reader_.blind) {
                const auto [position, isNew] = positions.try_emplace({study.id, key, round}, study.readings.size());
                (isNew ? study.readings.emplace_back() : study.readings[position->second]) =
                    ListedScore{raterName(row.value(3).toString(), round), pointsIn(row.value(4))};
                if (key != reader_.key() || (round == Round::first && hasBegunSecondRound)) {
                    seen_.insert(study.id);
                }
            }
        }
        for (QSqlQuery row =
                 archive_.run("SELECT study FROM unsigned_readings" + among_ + " AND reader_key = ? AND round = ?",
                              {sqlText(reader_.key()), static_cast<int>(reader_.round)});
             row.next();) {
            studyOf(row).isBegun = true;
        }
    }

    void addResults(const std::map<std::string, std::string>& packsInUse) {
        for (QSqlQuery row = archive_.run("SELECT study, model, pack, digest, total, outdated FROM results" + among_ +
                                          " ORDER BY model, pack");
             row.next();) {
            const auto inUse = packsInUse.find(row.value(2).toString().toStdString());
            const bool isOfPackInUse =
                inUse != packsInUse.end() && inUse->second == row.value(3).toString().toStdString();
            studyOf(row).results.push_back({raterName(row.value(1).toString(), row.value(2).toString()),
                                            pointsIn(row.value(4)), row.value(5).toBool() || !isOfPackInUse});
            seen_.insert(studyOf(row).id);
        }
    }

    void noteWhatIsSeen() { noteSeen(archive_, {seen_.begin(), seen_.end()}, reader_); }

private:
    ListedStudy& studyOf(const QSqlQuery& row) { return *byId_.at(row.value(0).toLongLong()); }

    Archive& archive_;
    const Reader& reader_;
    std::map<StudyId, ListedStudy*> byId_;
    QString among_;
    std::set<StudyId> seen_;
};

}  // namespace

std::vector<ListedStudy> searchStudies(Archive& archive, const StudySearch& search, const Reader& reader) {
    const Condition condition = conditionOf(search, reader);
    QSqlQuery rows = archive.run(
        QString("SELECT id, label, patient_id FROM studies WHERE %1 ORDER BY study_date DESC, id DESC LIMIT %2")
            .arg(condition.text, QString::number(mostStudiesListed)),
        condition.values);
    std::vector<ListedStudy> studies;
    while (rows.next()) {
        studies.push_back({rows.value(0).toLongLong(), rows.value(1).toString(), rows.value(2).toString()});
    }
    Listing listing(archive, studies, reader);
    listing.addReadings();
    if (!reader.blind) {
        listing.addResults(search.packsInUse);
    }
    listing.noteWhatIsSeen();
    return studies;
}

std::optional<StudyId> nextUnread(Archive& archive, const Reader& reader, bool simulated,
                                  std::optional<StudyId> current) {
    const auto rankOf = [&](StudyId id) {
        const QByteArray number = QByteArray::number(id).rightJustified(20, '0');
        return reader.round == Round::second
                   ? QCryptographicHash::hash(number + reader.key().toUtf8(), QCryptographicHash::Sha1)
                   : number;
    };
    Condition condition{"files IS NOT NULL AND simulated = ?", {simulated ? 1 : 0}};
    condition.addUnreadBy(reader);
    std::map<QByteArray, StudyId> unread;
    for (QSqlQuery row = archive.run(
             "SELECT id FROM studies JOIN study_details ON study_details.study = id WHERE " + condition.text,
             condition.values);
         row.next();) {
        if (const StudyId id = row.value(0).toLongLong(); id != current) {
            unread[rankOf(id)] = id;
        }
    }
    if (unread.empty()) {
        return std::nullopt;
    }
    const auto next = current ? unread.upper_bound(rankOf(*current)) : unread.begin();
    return (next == unread.end() ? unread.begin() : next)->second;
}

QString searchable(const QString& text) {
    QString bare = text.normalized(QString::NormalizationForm_KD).toCaseFolded().replace(',', ' ');
    return bare.removeIf([](QChar letter) { return letter.isMark(); }).simplified();
}

}  // namespace cathlens
