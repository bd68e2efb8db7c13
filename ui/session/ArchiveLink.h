#pragma once

#include <QObject>

#include "archive/Archive.h"
#include "jobs/Worker.h"

namespace cathlens {

/// Keeps the archive on a thread of its own. Tasks run in order and are never cancelled, even by quitting.
class ArchiveLink : public QObject {
    Q_OBJECT

public:
    /// What to do next on the GUI thread.
    using Reply = std::function<void()>;
    using Task = std::function<Reply(Archive&)>;

    explicit ArchiveLink(std::filesystem::path file) : file_(std::move(file)) {}
    ~ArchiveLink() override;

    /// On failure, emits `failed` and then calls `otherwise`.
    void run(Task task, Reply otherwise = {});

signals:
    void failed(const QString& message);

private:
    std::filesystem::path file_;
    std::unique_ptr<Archive> archive_;
    Worker worker_;
};

}  // namespace cathlens
