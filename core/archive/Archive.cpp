#include "archive/Archive.h"

#include <QHash>
#include <nlohmann/json.hpp>

#include "archive/Schema.h"
#include "documents/ReviewJson.h"
#include "imaging/Labels.h"

namespace cathlens {
namespace {

const char* const isThisStudy = " WHERE uid = ? AND patient_id = ? AND patient_name = ?";

/// Never a null string, which Qt would bind as NULL.
QString text(const std::string& value) {
    return value.empty() ? QString("") : QString::fromStdString(value);
}

QVariantList identityOf(const Study& study) {
    return {text(study.identity.uid), text(study.identity.patientId), text(study.identity.patientName)};
}

}  // namespace

Archive::Archive(const std::filesystem::path& file) : database_(file) {
    migrate(database_);
}

void Archive::addReading(const Study& study, const QString& reader, Points total, std::optional<int> vessels) {
    database_.transaction([&] {
        database_.run(
            "INSERT INTO readings (study, reader, half_points, saved_at, vessels) VALUES (?, ?, ?, ?, ?)",
            {enrol(study), reader.simplified(), total.halves(), QDateTime::currentDateTimeUtc().toString(Qt::ISODate),
             vessels ? QVariant(*vessels) : QVariant()});
    });
}

std::vector<Reading> Archive::readingsOf(const Study& study) {
    QSqlQuery rows = database_.run(
        QString("SELECT reader, half_points, saved_at, vessels FROM readings JOIN studies ON studies.id = study") +
            isThisStudy + " ORDER BY readings.id",
        identityOf(study));
    std::vector<Reading> readings;
    while (rows.next()) {
        const Reading reading{rows.value(0).toString(), Points::fromHalves(rows.value(1).toInt()),
                              QDateTime::fromString(rows.value(2).toString(), Qt::ISODate),
                              rows.isNull(3) ? std::nullopt : std::optional(rows.value(3).toInt())};
        const auto earlier = std::ranges::find_if(readings, [&](const Reading& other) {
            return other.reader.toCaseFolded() == reading.reader.toCaseFolded();
        });
        (earlier == readings.end() ? readings.emplace_back() : *earlier) = reading;
    }
    return readings;
}

void Archive::saveReview(const Study& study, const Review& review) {
    database_.transaction([&] {
        const qint64 id = enrol(study);
        if (reviewOf(study).whatScoresDependOn() != review.whatScoresDependOn()) {
            database_.run("DELETE FROM results WHERE study = ?", {id});
        }
        database_.run("UPDATE studies SET review = ? WHERE id = ?", {text(toJson(review).dump()), id});
    });
}

Review Archive::reviewOf(const Study& study) {
    QSqlQuery row = database_.run(QString("SELECT review FROM studies") + isThisStudy, identityOf(study));
    if (!row.next() || row.isNull(0)) {
        return {};
    }
    try {
        return parseReview(nlohmann::json::parse(row.value(0).toString().toStdString()));
    } catch (const std::exception& error) {
        database_.fail(QString("this study's corrections are damaged (%1)").arg(error.what()));
    }
}

void Archive::saveModelTotals(const Study& study, const std::vector<ModelTotal>& totals) {
    database_.transaction([&] {
        const qint64 id = enrol(study);
        for (const auto& [model, pack, total] : totals) {
            database_.run(R"(INSERT INTO results (study, model, pack, half_points, runs_open) VALUES (?, ?, ?, ?, ?)
                             ON CONFLICT DO UPDATE SET half_points = excluded.half_points, runs_open = excluded.runs_open
                             WHERE excluded.runs_open >= runs_open)",
                          {id, model == ScoringModel::draft ? "draft" : "regressor", text(pack), total.halves(),
                           static_cast<int>(study.runs.size())});
        }
    });
}

ScoreTable Archive::scores(bool simulated) {
    QSqlQuery rows = database_.run(R"(
        SELECT study, patient_id, patient_name, study_date, model, rater, half_points
        FROM (SELECT study, '' AS model, reader AS rater, half_points, id AS position FROM readings
              UNION ALL SELECT study, model, pack, half_points, 0 FROM results)
        JOIN studies ON studies.id = study WHERE simulated = ? ORDER BY model, position)",
                                   {simulated});
    ScoreTable table;
    QHash<qint64, size_t> studies;
    QHash<std::pair<QString, QString>, size_t> raters;
    while (rows.next()) {
        const auto field = [&](const char* name) { return rows.value(name).toString(); };
        const qint64 study = rows.value("study").toLongLong();
        if (!studies.contains(study)) {
            const StudyIdentity identity{.patientId = field("patient_id").toStdString(),
                                         .patientName = field("patient_name").toStdString()};
            studies[study] = table.addStudy(studyLabel(identity, field("study_date").toStdString()));
        }
        const std::pair rater{field("model"), field("rater").toCaseFolded()};
        if (!raters.contains(rater)) {
            const QString pattern = rater.first == "draft" ? "Draft (%1)" : "Regressor (%1)";
            raters[rater] =
                table.addRater((rater.first.isEmpty() ? field("rater") : pattern.arg(field("rater"))).toStdString(),
                               rater.first == "draft");
        }
        table.setScore(studies[study], raters[rater], Points::fromHalves(rows.value("half_points").toInt()).value());
    }
    return table;
}

qint64 Archive::enrol(const Study& study) {
    database_.run(R"(INSERT INTO studies (uid, patient_id, patient_name, study_date, simulated) VALUES (?, ?, ?, ?, ?)
                     ON CONFLICT DO NOTHING)",
                  identityOf(study) + QVariantList{text(study.date), study.simulated});
    QSqlQuery row = database_.run(QString("SELECT id FROM studies") + isThisStudy, identityOf(study));
    row.next();
    return row.value(0).toLongLong();
}

}  // namespace cathlens
