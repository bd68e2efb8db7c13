#include "archive/Readings.h"

#include "archive/Sightings.h"
#include "documents/AssessmentJson.h"
#include "errors/InputError.h"
#include "language/Translation.h"

namespace cathlens {
namespace {

const char* const inHistory = " WHERE study = ? AND reader_key = ? AND round = ?";

QVariantList historyOf(StudyId study, const Reader& reader) {
    return {study, sqlText(reader.historyKey()), static_cast<int>(reader.round)};
}

Assessment assessmentIn(const QVariant& text, const Archive& archive) {
    try {
        return decodeAssessment(text.toString().toStdString());
    } catch (const std::exception& error) {
        archive.fail(QObject::tr("a reading of this study is damaged (%1)").arg(error.what()));
    }
}

void requireComplete(const Signature& signature) {
    if (signature.reader.name.simplified().isEmpty()) {
        throw InputError(translated("Enter the reader's name."));
    }
    if (const auto objection = objectionToSigning(signature.assessment)) {
        throw InputError(*objection);
    }
    if (signature.amends > 0 && signature.whyAmended.simplified().isEmpty()) {
        throw InputError(translated("Say why you are amending the signed reading."));
    }
}

}  // namespace

QString raterName(const QString& reader, Round round) {
    if (round == Round::reference) {
        return translated("Reference");
    }
    return round == Round::second ? QObject::tr("%1 (second round)").arg(reader) : reader;
}

std::vector<Reading> readingsOf(Archive& archive, StudyId study) {
    QSqlQuery rows = archive.run(
        "SELECT reader, round, version, assessment, blind, saved_at, why_amended, imported_from FROM readings "
        "WHERE study = ? ORDER BY id",
        {study});
    std::vector<Reading> readings;
    while (rows.next()) {
        Reading& reading = readings.emplace_back();
        reading.reader = rows.value(0).toString();
        reading.round = static_cast<Round>(rows.value(1).toInt());
        reading.version = rows.value(2).toInt();
        reading.assessment = assessmentIn(rows.value(3), archive);
        reading.blind = rows.value(4).toBool();
        reading.savedAt = QDateTime::fromString(rows.value(5).toString(), Qt::ISODate);
        reading.whyAmended = rows.value(6).toString();
        reading.importedFrom = rows.value(7).toString();
    }
    return readings;
}

std::vector<Reading> latestOf(const std::vector<Reading>& readings) {
    std::vector<Reading> latest;
    for (const Reading& reading : readings) {
        const auto earlier = std::ranges::find_if(latest, [&](const Reading& other) {
            return other.isInHistoryOf({.name = reading.reader, .round = reading.round});
        });
        (earlier == latest.end() ? latest.emplace_back() : *earlier) = reading;
    }
    return latest;
}

void sign(Archive& archive, StudyId study, const Signature& signature) {
    requireComplete(signature);
    const Reader& reader = signature.reader;
    archive.transaction([&] {
        const int last =
            archive.value(QString("SELECT max(version) FROM readings") + inHistory, historyOf(study, reader)).toInt();
        if (last != signature.amends) {
            throw InputError(translated(
                "Another version of this reading was signed meanwhile. Look at it, and amend it if need be."));
        }
        const Reader inFirstRound{.name = reader.name, .round = Round::first};
        if (reader.round == Round::second &&
            archive.value(QString("SELECT 1 FROM readings") + inHistory, historyOf(study, inFirstRound)).isNull()) {
            throw InputError(
                translated("You have no first reading of this study. Choose the first round, in Studies."));
        }
        const bool mayBeBlind =
            reader.blind && reader.round != Round::reference && signature.assessment.draftPack.empty();
        const Reading reading{.reader = reader.name.simplified(),
                              .round = reader.round,
                              .version = last + 1,
                              .assessment = asSigned(signature.assessment),
                              .blind = mayBeBlind && !hasSeen(archive, study, reader),
                              .savedAt = QDateTime::currentDateTimeUtc(),
                              .whyAmended = last > 0 ? signature.whyAmended.simplified() : ""};
        appendReadings(archive, {{study, reading}});
        saveUnsigned(archive, study, reader, std::nullopt);
    });
}

void saveUnsigned(Archive& archive, StudyId study, const Reader& reader, const std::optional<Assessment>& assessment) {
    archive.transaction([&] {
        archive.run(QString("DELETE FROM unsigned_readings") + inHistory, historyOf(study, reader));
        if (assessment) {
            archive.run("INSERT INTO unsigned_readings VALUES (?, ?, ?, ?)",
                        historyOf(study, reader) << sqlText(encodeAssessment(*assessment)));
        }
    });
}

std::optional<Assessment> unsignedOf(Archive& archive, StudyId study, const Reader& reader) {
    const QVariant text =
        archive.value(QString("SELECT assessment FROM unsigned_readings") + inHistory, historyOf(study, reader));
    return text.isNull() ? std::nullopt : std::optional(assessmentIn(text, archive));
}

void appendReadings(Database& database, const std::vector<std::pair<StudyId, Reading>>& readings) {
    std::vector<QVariantList> rows;
    for (const auto& [study, reading] : readings) {
        const AssessedScores scores = scoresOf(reading.assessment);
        rows.push_back({study, sqlText(reading.historyKey()), static_cast<int>(reading.round), reading.version,
                        sqlText(reading.reader), halvesOf(scores.total), halvesOf(scores.left), halvesOf(scores.right),
                        reading.blind ? 1 : 0, sqlText(reading.assessment.draftPack),
                        sqlText(reading.savedAt.toUTC().toString(Qt::ISODate)), sqlText(reading.whyAmended),
                        sqlText(reading.importedFrom), sqlText(encodeAssessment(reading.assessment))});
    }
    database.insert("readings",
                    {"study", "reader_key", "round", "version", "reader", "total", "left_side", "right_side", "blind",
                     "draft_pack", "saved_at", "why_amended", "imported_from", "assessment"},
                    rows);
}

}  // namespace cathlens
