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
    /// Later tasks get a new, empty archive. `then` is told where the damaged one went.
    void setDamagedFileAside(std::function<void(const std::filesystem::path&)> then);
    [[nodiscard]] bool isDamaged() const { return isDamaged_; }
    /// Whether any task has still to reply.
    [[nodiscard]] bool isBusy() const { return unanswered_ > 0; }
    /// The last failure, with what it means for the user and what they can do.
    [[nodiscard]] const QString& advice() const { return advice_; }

signals:
    void failed(const QString& advice);

private:
    void post(std::function<Reply()> work, Reply otherwise);

    ArchivePlace place_;
    bool isDamaged_ = false;
    int unanswered_ = 0;
    QString advice_;
    /// The worker alone touches it.
    std::unique_ptr<Archive> archive_;
    Worker worker_;
};

}  // namespace cathlens
