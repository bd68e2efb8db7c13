#include "archive/Studies.h"

#include <nlohmann/json.hpp>
#include <ranges>

#include "archive/Catalogue.h"
#include "clinical/ReviewMerging.h"
#include "documents/ReviewJson.h"
#include "imaging/Labels.h"

namespace cathlens {
namespace {

/// Paths are bytes, and NUL is the one that none holds.
QByteArray pathsOf(const Study& study) {
    QByteArrayList paths;
    for (const Run& run : study.runs) {
        if (run.frameFiles.empty()) {
            paths << run.file.c_str();
        }
        for (const FrameFile& frame : run.frameFiles) {
            paths << frame.file.c_str();
        }
    }
    return paths.join('\0');
}

}  // namespace

QStringList studyColumns() {
    return {"uid", "patient_id", "patient_name", "study_date", "simulated", "label", "search"};
}

QVariantList rowOf(const Study& study) {
    const auto& [uid, patientId, patientName] = study.identity;
    const std::string words = studyLabel(study) + ' ' + patientId + ' ' + study.date;
    return {sqlText(uid),
            sqlText(patientId),
            sqlText(patientName),
            sqlText(study.date),
            study.simulated ? 1 : 0,
            sqlText(studyLabel(study)),
            sqlText(searchable(sqlText(words)))};
}

StudyId enrol(Archive& archive, const Study& study) {
    const QVariantList row = rowOf(study);
    const auto find = [&] {
        return archive.value("SELECT id FROM studies WHERE uid = ? AND patient_id = ? AND patient_name = ?",
                             row.first(3));
    };
    QVariant id = find();
    if (id.isNull()) {
        archive.transaction([&] {
            if (find().isNull()) {
                archive.insert("studies", studyColumns(), {row});
                archive.run("INSERT INTO study_details (study) VALUES (?)", {find()});
            }
            id = find();
        });
    }
    return id.toLongLong();
}

void recordOpening(Archive& archive, const std::vector<Study>& studies) {
    archive.transaction([&] {
        for (const Study& study : studies) {
            const StudyId id = enrol(archive, study);
            const QByteArray paths = pathsOf(study);
            if (std::cmp_greater(paths.count('\0') + 2, filesOf(archive, id).files.size())) {
                archive.run("UPDATE study_details SET files = ? WHERE study = ?", {paths, id});
            }
        }
    });
}

StudyFiles filesOf(Archive& archive, StudyId study) {
    QSqlQuery row = archive.run(
        "SELECT uid, patient_id, patient_name, files FROM studies JOIN study_details ON study = id WHERE id = ?",
        {study});
    if (!row.next()) {
        throw ArchiveError("That study is no longer in the archive");
    }
    const auto text = [&](int column) { return row.value(column).toString().toStdString(); };
    StudyFiles found{{text(0), text(1), text(2)}};
    for (const QByteArrayList paths = row.value(3).toByteArray().split('\0'); const QByteArray& path : paths) {
        if (!path.isEmpty()) {
            found.files.emplace_back(path.toStdString());
        }
    }
    return found;
}

bool holdsStudy(Archive& archive, StudyId study) {
    return archive.run("SELECT 1 FROM studies WHERE id = ?", {study}).next();
}

Review reviewOf(Archive& archive, StudyId study) {
    const QString document = archive.value("SELECT review FROM study_details WHERE study = ?", {study}).toString();
    try {
        return document.isEmpty() ? Review() : parseReview(nlohmann::json::parse(document.toStdString()));
    } catch (const std::exception& error) {
        archive.fail(QString("this study's corrections are damaged (%1)").arg(error.what()));
    }
}

Review amendReview(Archive& archive, StudyId study, const Review& before, const Review& after) {
    Review amended;
    archive.transaction([&] {
        const Review stored = reviewOf(archive, study);
        amended = withChanges(stored, before, after);
        if (stored.whatScoresDependOn() != amended.whatScoresDependOn()) {
            archive.run("UPDATE results SET outdated = 1 WHERE study = ?", {study});
        }
        archive.run("UPDATE study_details SET review = ? WHERE study = ?", {sqlText(toJson(amended).dump()), study});
    });
    return amended;
}

void deleteStudy(Archive& archive, StudyId study) {
    archive.transaction([&] {
        for (const QStringList tables = Archive::tables(); const QString& table : tables | std::views::reverse) {
            archive.run(QString("DELETE FROM %1 WHERE %2 = ?").arg(table, table == "studies" ? "id" : "study"),
                        {study});
        }
    });
}

}  // namespace cathlens
