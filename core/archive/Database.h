#pragma once

#include <QSqlDatabase>
#include <QSqlQuery>
#include <filesystem>
#include <functional>
#include <optional>
#include <stdexcept>

namespace cathlens {

class ArchiveError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// SQLite cannot make sense of its file, so trying again will not help.
class DamagedArchive : public ArchiveError {
public:
    using ArchiveError::ArchiveError;
};

/// The server wants a password, or another one.
class PasswordRefused : public ArchiveError {
public:
    using ArchiveError::ArchiveError;
};

struct ArchivePlace {
    /// SQLite's. Automatic backups go beside it, even when the archive is on a server.
    std::filesystem::path file;
    /// Such as postgresql://user@host/database. Empty for the file.
    QString server;
    /// Empty to leave it to ~/.pgpass or PGPASSWORD.
    QString password;
};

/// What is wrong with a server's address, if anything. It never repeats the address, which may hold a password.
std::optional<QString> objectionToServer(const QString& server);

/// An SQLite file that only its owner can read, or a PostgreSQL database. Use it on the thread that made it. Every
/// method throws ArchiveError.
class Database {
public:
    explicit Database(ArchivePlace place);
    ~Database();
    Database(const Database&) = delete;
    Database& operator=(const Database&) = delete;

    [[nodiscard]] const ArchivePlace& place() const { return place_; }
    [[nodiscard]] bool isOnServer() const { return !place_.server.isEmpty(); }

    /// Values are bound to the statement's question marks, never written into it. A connection that was lost is made
    /// again, except in a transaction.
    QSqlQuery run(const QString& statement, const QVariantList& values = {});
    /// The first value of the first row, or a null.
    QVariant value(const QString& statement, const QVariantList& values = {});
    /// Many rows, in few statements. Each has a value for each of the columns.
    void insert(const QString& table, const QStringList& columns, const std::vector<QVariantList>& rows);

    /// All of `work`, durably, or none of it. Writers take turns. One inside another is part of that.
    void transaction(const std::function<void()>& work);

    [[noreturn]] void fail(const QString& cause) const;

private:
    [[nodiscard]] QSqlDatabase connection() const { return QSqlDatabase::database(connectionName_, /*open=*/false); }
    void open();
    [[noreturn]] void failWith(const QSqlError& error) const;
    [[nodiscard]] std::string failureMessage(const QString& cause) const;

    ArchivePlace place_;
    QString connectionName_;
    bool inTransaction_ = false;
};

/// Never a null string, which Qt would bind as NULL, and without NUL, which PostgreSQL cannot hold.
QString sqlText(QString text);
QString sqlText(const std::string& text);

/// Creates it empty, with its folder, unless it is there. Throws ArchiveError.
void createPrivateFile(const std::filesystem::path& file);

}  // namespace cathlens
