#pragma once

#include <QProcess>

#include "archive/Database.h"
#include "support/Support.h"

namespace cathlens::test {

/// A PostgreSQL server of the test's own, from CATHLENS_POSTGRESQL, that listens only on a socket in its own folder.
class Postgres {
public:
    static constexpr const char* password = "s3cret word";

    Postgres();
    ~Postgres();
    Postgres(const Postgres&) = delete;
    Postgres& operator=(const Postgres&) = delete;

    [[nodiscard]] QString address() const;
    void start();
    /// As in a power cut: it shuts nothing down in order.
    void crash();
    /// From the next start, none of its files can grow beyond that.
    void limitFiles(std::optional<std::uintmax_t> bytes) { fileSizeLimit_ = bytes; }

private:
    void launch(QProcess& process, const QString& program, const QStringList& arguments) const;

    Scratch folder_;
    std::filesystem::path prefix_;
    std::optional<std::uintmax_t> fileSizeLimit_;
    QProcess server_;
};

/// Of this process and its children. Writing beyond it fails, as it does on a full disk.
void limitFileSize(std::optional<std::uintmax_t> bytes);

}  // namespace cathlens::test
