#pragma once

#include <QSqlQuery>
#include <QVariantList>
#include <filesystem>
#include <functional>
#include <stdexcept>

namespace cathlens {

class ArchiveError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// An SQLite file that only its owner can read. Use it on the thread that made it. Every method throws ArchiveError.
class Database {
public:
    explicit Database(std::filesystem::path file);
    ~Database();
    Database(const Database&) = delete;
    Database& operator=(const Database&) = delete;

    /// Values are bound to the statement's question marks, never written into it.
    QSqlQuery run(const QString& statement, const QVariantList& values = {});

    /// All of `work`, or none of it.
    void transaction(const std::function<void()>& work);

    [[noreturn]] void fail(const QString& cause) const;

private:
    std::filesystem::path file_;
    QString connection_;
};

}  // namespace cathlens
