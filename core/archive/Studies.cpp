#include "archive/Studies.h"

#include <nlohmann/json.hpp>
#include <ranges>

#include "archive/Catalogue.h"
#include "archive/Schema.h"
#include "clinical/ReviewMerging.h"
#include "documents/ReviewJson.h"
#include "imaging/Labels.h"
#include "language/Translation.h"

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

std::optional<StudyId> idOf(Archive& archive, const Study& study) {
    const QVariant id = archive.value("SELECT id FROM studies WHERE uid = ? AND patient_id = ? AND patient_name = ?",
                                      rowOf(study).first(3));
    return id.isNull() ? std::nullopt : std::optional(id.toLongLong());
}

StudyId enrol(Archive& archive, const Study& study) {
    auto id = idOf(archive, study);
    if (!id) {
        archive.transaction([&] {
            if (!idOf(archive, study)) {
                archive.insert("studies", studyColumns(), {rowOf(study)});
                archive.run("INSERT INTO study_details (study) SELECT max(id) FROM studies");
            }
            id = idOf(archive, study);
        });
    }
    return id.value_or(0);
}

Study headingOf(Archive& archive, StudyId study) {
    QSqlQuery row =
        archive.run("SELECT uid, patient_id, patient_name, study_date, simulated FROM studies WHERE id = ?", {study});
    if (!row.next()) {
        throw ArchiveError(translated("That study is no longer in the archive"));
    }
    const auto text = [&](int column) { return row.value(column).toString().toStdString(); };
    return {.identity = {text(0), text(1), text(2)}, .date = text(3), .simulated = row.value(4).toBool()};
}

StudyId recordOpening(Archive& archive, const Study& study, const std::vector<std::filesystem::path>& unreadable) {
    QByteArray paths = pathsOf(study);
    for (const std::filesystem::path& file : unreadable) {
        paths += '\0' + QByteArray(file.c_str());
    }
    StudyId id = 0;
    archive.transaction([&] {
        id = enrol(archive, study);
        if (std::cmp_greater(paths.count('\0') + 2, filesOf(archive, id).files.size())) {
            archive.run("UPDATE study_details SET files = ? WHERE study = ?", {paths, id});
        }
    });
    return id;
}

void recordOpening(Archive& archive, const std::vector<Study>& studies) {
    archive.transaction(
        [&] { std::ranges::for_each(studies, [&](const Study& study) { recordOpening(archive, study, {}); }); });
}

StudyFiles filesOf(Archive& archive, StudyId study) {
    StudyFiles found{headingOf(archive, study).identity};
    const QVariant files = archive.value("SELECT files FROM study_details WHERE study = ?", {study});
    for (const QByteArrayList paths = files.toByteArray().split('\0'); const QByteArray& path : paths) {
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
        archive.fail(QObject::tr("this study's corrections are damaged (%1)").arg(error.what()));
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
        for (const auto tables = tablesOf(currentSchema); const ArchiveTable& table : tables | std::views::reverse) {
            if (table.key == "study") {
                archive.run(QString("DELETE FROM %1 WHERE study = ?").arg(table.name), {study});
            }
        }
        archive.run("DELETE FROM studies WHERE id = ?", {study});
    });
}

}  // namespace cathlens
