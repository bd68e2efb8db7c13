#include "archive/Database.h"

#include <QDir>
#include <QFile>
#include <QSqlError>
#include <QUuid>

namespace cathlens {

Database::Database(std::filesystem::path file) : file_(std::move(file)), connection_(QUuid::createUuid().toString()) {
    QDir().mkpath(QString::fromStdString(file_.parent_path()));
    QFile created(file_);
    if (!created.exists() && !created.open(QIODevice::Append, QFile::ReadOwner | QFile::WriteOwner)) {
        fail(created.errorString());
    }
    auto database = QSqlDatabase::addDatabase("QSQLITE", connection_);
    database.setDatabaseName(created.fileName());
    // Opened by the first statement, whose failure then says why.
}

Database::~Database() {
    QSqlDatabase::removeDatabase(connection_);
}

QSqlQuery Database::run(const QString& statement, const QVariantList& values) {
    const auto database = QSqlDatabase::database(connection_);
    if (!database.isOpen()) {
        fail(database.lastError().databaseText());
    }
    QSqlQuery query(database);
    query.setForwardOnly(true);
    if (!query.prepare(statement)) {
        fail(query.lastError().databaseText());
    }
    for (const QVariant& value : values) {
        query.addBindValue(value);
    }
    if (!query.exec()) {
        fail(query.lastError().databaseText());
    }
    return query;
}

void Database::transaction(const std::function<void()>& work) {
    run("BEGIN IMMEDIATE");
    try {
        work();
        run("COMMIT");
    } catch (...) {
        QSqlDatabase::database(connection_).rollback();
        throw;
    }
}

void Database::fail(const QString& cause) const {
    throw ArchiveError("The archive " + file_.string() + " cannot be used: " + cause.toStdString());
}

}  // namespace cathlens
