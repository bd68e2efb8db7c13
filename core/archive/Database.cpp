#include "archive/Database.h"

#include <QDir>
#include <QFile>
#include <QSqlError>
#include <QUrl>
#include <QUrlQuery>
#include <QUuid>

#include "language/Translation.h"

namespace cathlens {
namespace {

/// Without these, a server that has gone silent would hold up every save for a quarter of an hour.
constexpr const char* serverTimeouts = "connect_timeout=10;keepalives_idle=10;tcp_user_timeout=20000";

void aimAtServer(QSqlDatabase& database, const ArchivePlace& place) {
    const QUrl url(place.server);
    database.setHostName(url.host());
    database.setPort(url.port());
    database.setUserName(url.userName());
    database.setPassword(place.password);
    database.setDatabaseName(url.path().mid(1));
    QString options = serverTimeouts;
    for (const auto& [key, value] : QUrlQuery(url).queryItems(QUrl::FullyDecoded)) {
        options += QString(";%1='%2'").arg(key, QString(value).remove('\''));
    }
    database.setConnectOptions(options);
}

/// The server's further lines can quote a patient's values.
QString causeOf(const QSqlError& error) {
    const QString cause = error.databaseText().section('\n', 0, 0).simplified();
    return cause.isEmpty() ? translated("the connection was lost") : cause;
}

}  // namespace

std::optional<QString> objectionToServer(const QString& server) {
    const QUrl url(server);
    if (!url.password().isEmpty() || server.contains("password=", Qt::CaseInsensitive)) {
        return translated(
            "the server's address must not hold a password; put that in ~/.pgpass, or type it under Location");
    }
    if (!url.isValid() || !QStringList{"postgresql", "postgres"}.contains(url.scheme()) || url.path().size() < 2) {
        return translated("the server's address must look like postgresql://user@host/database");
    }
    return std::nullopt;
}

Database::Database(ArchivePlace place) : place_(std::move(place)), connectionName_(QUuid::createUuid().toString()) {
    if (!isOnServer()) {
        createPrivateFile(place_.file);
        auto database = QSqlDatabase::addDatabase("QSQLITE", connectionName_);
        database.setDatabaseName(QString::fromStdString(place_.file));
        database.setConnectOptions("QSQLITE_BUSY_TIMEOUT=30000");
    } else if (const auto objection = objectionToServer(place_.server)) {
        throw ArchiveError(translated("The archive cannot be used: {}", objection->toStdString()));
    } else {
        auto database = QSqlDatabase::addDatabase("QPSQL", connectionName_);
        aimAtServer(database, place_);
    }
}

Database::~Database() {
    QSqlDatabase::removeDatabase(connectionName_);
}

void Database::open() {
    QSqlDatabase database = connection();
    if (!database.open()) {
        failWith(database.lastError());
    }
    const QStringList onServer{"SET synchronous_commit = on", "SET lock_timeout = '30s'",
                               "SET client_min_messages = error", "SET idle_in_transaction_session_timeout = '60s'"};
    // EXTRA also syncs the folder, without which a power cut can undo the last commit.
    const QStringList inFile{"PRAGMA synchronous = EXTRA", "PRAGMA secure_delete = ON", "PRAGMA foreign_keys = ON"};
    for (const QString& setting : isOnServer() ? onServer : inFile) {
        if (QSqlQuery query(database); !query.exec(setting)) {
            const QSqlError error = query.lastError();
            database.close();
            failWith(error);
        }
    }
}

QSqlQuery Database::run(const QString& statement, const QVariantList& values) {
    for (bool mayReconnect = !inTransaction_;; mayReconnect = false) {
        if (!connection().isOpen()) {
            inTransaction_ ? fail(translated("the connection was lost")) : open();
            mayReconnect = false;
        }
        QSqlQuery query(connection());
        // On a server, a forward-only query would be spoilt by the next.
        query.setForwardOnly(!isOnServer());
        const bool isPrepared = !values.isEmpty() && query.prepare(statement);
        for (const QVariant& value : values) {
            query.addBindValue(value);
        }
        if (values.isEmpty() ? query.exec(statement) : isPrepared && query.exec()) {
            return query;
        }
        if (!mayReconnect || connection().isOpen()) {
            failWith(query.lastError());
        }
    }
}

QVariant Database::value(const QString& statement, const QVariantList& values) {
    QSqlQuery row = run(statement, values);
    return row.next() ? row.value(0) : QVariant();
}

void Database::insert(const QString& table, const QStringList& columns, const std::vector<QVariantList>& rows) {
    // Qt's time to bind grows with the square of the number of values.
    constexpr qsizetype mostValues = 200;
    const QString marks = '(' + QStringList(columns.size(), "?").join(", ") + ')';
    for (auto row = rows.begin(); row != rows.end();) {
        QVariantList values;
        while (row != rows.end() && values.size() < mostValues) {
            values += *row++;
        }
        run(QString("INSERT INTO %1 (%2) VALUES %3")
                .arg(table, columns.join(", "), QStringList(values.size() / columns.size(), marks).join(", ")),
            values);
    }
}

void Database::transaction(const std::function<void()>& work) {
    if (inTransaction_) {
        work();
        return;
    }
    run(isOnServer() ? "BEGIN" : "BEGIN IMMEDIATE");
    inTransaction_ = true;
    try {
        if (isOnServer()) {
            run("SELECT pg_advisory_xact_lock(hashtext('cathlens'))");
        }
        work();
        run("COMMIT");
        inTransaction_ = false;
    } catch (...) {
        inTransaction_ = false;
        if (connection().isOpen()) {
            QSqlQuery(connection()).exec("ROLLBACK");
        }
        throw;
    }
}

std::string Database::failureMessage(const QString& cause) const {
    const std::string name = isOnServer() ? place_.server.toStdString() : place_.file.string();
    return translated("The archive {} cannot be used: {}", name, cause.toStdString());
}

void Database::fail(const QString& cause) const {
    throw ArchiveError(failureMessage(cause));
}

void Database::failWith(const QSqlError& error) const {
    constexpr int sqliteCorrupt = 11;
    constexpr int sqliteNotADatabase = 26;
    const int code = error.nativeErrorCode().toInt() % 256;  // The higher bits only refine it.
    if (!isOnServer() && (code == sqliteCorrupt || code == sqliteNotADatabase)) {
        throw DamagedArchive(failureMessage(causeOf(error)));
    }
    // libpq gives a failed connection no code.
    if (isOnServer() && !connection().isOpen() && causeOf(error).contains("password")) {
        throw PasswordRefused(failureMessage(causeOf(error)));
    }
    fail(causeOf(error));
}

QString sqlText(QString text) {
    return text.isNull() ? QString("") : text.remove(QChar::Null);
}

QString sqlText(const std::string& text) {
    return sqlText(QString::fromStdString(text));
}

void createPrivateFile(const std::filesystem::path& file) {
    QDir().mkpath(QString::fromStdString(file.parent_path()));
    QFile created(file);
    if (!created.exists() && !created.open(QIODevice::Append, QFile::ReadOwner | QFile::WriteOwner)) {
        throw ArchiveError(
            translated("The archive {} cannot be written: {}", file.string(), created.errorString().toStdString()));
    }
}

}  // namespace cathlens
