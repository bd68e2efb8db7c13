#include "archive/Backup.h"

#include <QDateTime>
#include <QSqlRecord>
#include <QTemporaryDir>
#include <ranges>

#include "archive/Schema.h"
#include "language/Translation.h"

namespace cathlens {
namespace {

namespace fs = std::filesystem;

void writeNew(const fs::path& file, const std::function<void(const fs::path&)>& write) {
    if (fs::exists(file)) {
        throw ArchiveError(translated("{} already exists; choose another name", file.string()));
    }
    const auto partial = fs::path(file) += ".partial";
    fs::remove(partial);
    try {
        createPrivateFile(partial);
        write(partial);
        fs::rename(partial, file);
    } catch (...) {
        fs::remove(partial);
        throw;
    }
}

/// A few rows at a time, since a server sends a whole answer at once and analyses are large.
void copyTable(Database& from, Database& to, const ArchiveTable& table) {
    constexpr qint64 keysAtOnce = 200;
    const qint64 last = from.value(QString("SELECT max(%1) FROM %2").arg(table.key, table.name)).toLongLong();
    for (qint64 first = 0; first <= last; first += keysAtOnce) {
        QSqlQuery found = from.run(QString("SELECT * FROM %1 WHERE %2 >= ? AND %2 < ?").arg(table.name, table.key),
                                   {first, first + keysAtOnce});
        QStringList columns;
        for (const QSqlRecord record = found.record(); columns.size() < record.count();) {
            columns << record.fieldName(static_cast<int>(columns.size()));
        }
        std::vector<QVariantList> rows;
        while (found.next()) {
            for (QVariantList& row = rows.emplace_back(); row.size() < columns.size();) {
                const QVariant value = found.value(static_cast<int>(row.size()));
                row << (value.typeId() == QMetaType::QString && !value.isNull() ? sqlText(value.toString()) : value);
            }
        }
        to.insert(table.name, columns, rows);
    }
}

void replaceContent(Database& to, Database& from) {
    const std::vector<ArchiveTable> tables = tablesOf(schemaOf(from));
    for (const ArchiveTable& table : tables | std::views::reverse) {
        to.run("DELETE FROM " + table.name);
    }
    for (const ArchiveTable& table : tables) {
        copyTable(from, to, table);
        if (to.isOnServer() && table.numbersItsRows) {
            to.run(QString("SELECT setval(pg_get_serial_sequence('%1', 'id'), greatest(max(id), "
                           "nextval(pg_get_serial_sequence('%1', 'id')))) FROM %1")
                       .arg(table.name));
        }
    }
}

bool isDamaged(const fs::path& file) {
    try {
        return Database({file}).value("PRAGMA integrity_check") != "ok";
    } catch (const DamagedArchive&) {
        return true;
    }
}

fs::path inBackupsBeside(const fs::path& archive, const QString& label) {
    const QString time = QDateTime::currentDateTime().toString("yyyyMMdd-HHmmss-zzz");
    return archive.parent_path() / "backups" / QString("%1-%2.sqlite").arg(time, label).toStdString();
}

}  // namespace

void backUp(Database& database, const fs::path& file) {
    writeNew(file, [&](const fs::path& partial) {
        if (!database.isOnServer()) {
            database.run("VACUUM INTO ?", {QString::fromStdString(partial)});
            return;
        }
        Database copy({partial});
        database.transaction([&] {
            copy.transaction([&] {
                upgrade(copy, schemaOf(database));
                replaceContent(copy, database);
            });
        });
    });
}

fs::path restore(Archive& archive, const fs::path& backup) {
    // It may need migrating, which is done to a copy.
    fs::create_directories(archive.place().file.parent_path());
    const QTemporaryDir folder(QString::fromStdString(archive.place().file.parent_path() / "restoring-XXXXXX"));
    const fs::path copy = folder.filePath("archive.sqlite").toStdString();
    if (!fs::is_regular_file(backup) || !folder.isValid()) {
        throw ArchiveError(translated("{} cannot be read and copied", backup.string()));
    }
    if (Database original({backup}); schemaOf(original) > 0 && original.value("PRAGMA quick_check") == "ok") {
        backUp(original, copy);
    } else {
        original.fail(translated("it is not a backup of CathLens, or is damaged"));
    }
    Archive restored({copy});
    fs::path replaced = automaticBackupFile(archive, "restore");
    // A server's transaction keeps other workstations from saving in between, where their work would be in neither.
    if (!archive.isOnServer()) {
        backUp(archive, replaced);
    }
    archive.transaction([&] {
        if (archive.isOnServer()) {
            backUp(archive, replaced);
        }
        // Nobody becomes blind again.
        archive.run(R"(CREATE TEMPORARY TABLE seen AS
                       SELECT uid, patient_id, patient_name, reader_key FROM sightings JOIN studies ON id = study)");
        replaceContent(archive, restored);
        archive.run(
            R"(INSERT INTO sightings SELECT id, reader_key FROM studies JOIN seen USING (uid, patient_id, patient_name)
                       WHERE true ON CONFLICT DO NOTHING)");
        archive.run("DROP TABLE seen");
    });
    return replaced;
}

fs::path setAsideDamaged(const fs::path& file) {
    if (!isDamaged(file)) {
        throw ArchiveError(translated("{} is not damaged, and stays where it is", file.string()));
    }
    fs::path kept = inBackupsBeside(file, "damaged");
    fs::create_directories(kept.parent_path());
    fs::rename(file, kept);
    return kept;
}

fs::path automaticBackupFile(const Database& database, const QString& occasion) {
    return inBackupsBeside(database.place().file, "before-" + occasion);
}

}  // namespace cathlens
