#include "archive/Schema.h"

#include <vector>

namespace cathlens {
namespace {

/// Entry n leads from version n to n + 1. A released entry is never edited.
std::vector<QStringList> migrations() {
    const QStringList firstTables{
        R"(CREATE TABLE studies (
            id INTEGER PRIMARY KEY,
            uid TEXT NOT NULL,
            patient_id TEXT NOT NULL,
            patient_name TEXT NOT NULL,
            study_date TEXT NOT NULL,
            simulated INTEGER NOT NULL,
            review TEXT,
            UNIQUE (uid, patient_id, patient_name)))",
        R"(CREATE TABLE readings (
            id INTEGER PRIMARY KEY,
            study INTEGER NOT NULL REFERENCES studies,
            reader TEXT NOT NULL,
            half_points INTEGER NOT NULL CHECK (half_points >= 0),
            saved_at TEXT NOT NULL))",
        "CREATE INDEX readings_by_study ON readings (study)",
        R"(CREATE TRIGGER readings_are_never_changed BEFORE UPDATE ON readings
            BEGIN SELECT RAISE(ABORT, 'readings are only ever appended'); END)",
        R"(CREATE TABLE results (
            study INTEGER NOT NULL REFERENCES studies,
            model TEXT NOT NULL,
            pack TEXT NOT NULL,
            half_points INTEGER NOT NULL,
            runs_open INTEGER NOT NULL,
            PRIMARY KEY (study, model, pack)))",
    };
    return {firstTables, {"ALTER TABLE readings ADD COLUMN vessels INTEGER CHECK (vessels BETWEEN 0 AND 3)"}};
}

}  // namespace

void migrate(Database& database) {
    database.transaction([&] {
        const auto steps = migrations();
        QSqlQuery query = database.run("PRAGMA user_version");
        const size_t version = query.next() ? query.value(0).toUInt() : 0;
        query.finish();
        if (version > steps.size()) {
            database.fail("a newer CathLens wrote it; update this one");
        }
        for (size_t step = version; step < steps.size(); ++step) {
            for (const QString& statement : steps[step]) {
                database.run(statement);
            }
            database.run(QString("PRAGMA user_version = %1").arg(step + 1));
        }
    });
}

}  // namespace cathlens
