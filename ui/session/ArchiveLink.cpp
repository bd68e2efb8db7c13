#include "session/ArchiveLink.h"

namespace cathlens {

ArchiveLink::~ArchiveLink() {
    worker_.post([this] { archive_.reset(); });
}

void ArchiveLink::run(Task task, Reply otherwise) {
    worker_.post([this, task = std::move(task), otherwise = std::move(otherwise)] {
        Reply reply = otherwise;
        try {
            if (!archive_) {
                archive_ = std::make_unique<Archive>(file_);
            }
            reply = task(*archive_);
        } catch (const std::exception& error) {
            QMetaObject::invokeMethod(this, &ArchiveLink::failed, Qt::QueuedConnection, QString(error.what()));
        }
        if (reply) {
            QMetaObject::invokeMethod(this, reply, Qt::QueuedConnection);
        }
    });
}

}  // namespace cathlens
