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

    explicit ArchiveLink(ArchivePlace place) : place_(std::move(place)) {}
    ~ArchiveLink() override;

    /// On failure, emits `failed` and then calls `otherwise`.
    void run(Task task, Reply otherwise = {});

    [[nodiscard]] const ArchivePlace& place() const { return place_; }
    /// Tasks that are waiting still go to the old place.
    void moveTo(ArchivePlace place);
    /// Whether any task has still to reply.
    [[nodiscard]] bool isBusy() const { return unanswered_ > 0; }
    [[nodiscard]] const QString& lastFailure() const { return lastFailure_; }

signals:
    void failed(const QString& message);

private:
    ArchivePlace place_;
    int unanswered_ = 0;
    QString lastFailure_;
    /// The worker alone touches it.
    std::unique_ptr<Archive> archive_;
    Worker worker_;
};

}  // namespace cathlens
