#include "session/ArchiveLink.h"

namespace cathlens {

ArchiveLink::~ArchiveLink() {
    worker_.post([this] { archive_.reset(); });
}

void ArchiveLink::run(Task task, Reply otherwise) {
    ++unanswered_;
    worker_.post([this, place = place_, task = std::move(task), otherwise = std::move(otherwise)] {
        Reply reply = otherwise;
        try {
            if (!archive_) {
                archive_ = std::make_unique<Archive>(place);
            }
            reply = task(*archive_);
        } catch (const std::exception& error) {
            const auto report = [this, message = QString(error.what())] {
                lastFailure_ = message;
                emit failed(message);
            };
            QMetaObject::invokeMethod(this, report, Qt::QueuedConnection);
        }
        const auto answer = [this, reply] {
            if (reply) {
                reply();
            }
            --unanswered_;
        };
        QMetaObject::invokeMethod(this, answer, Qt::QueuedConnection);
    });
}

void ArchiveLink::moveTo(ArchivePlace place) {
    place_ = std::move(place);
    worker_.post([this] { archive_.reset(); });
}

}  // namespace cathlens
