#include "session/ArchiveLink.h"

#include "archive/Backup.h"

namespace cathlens {
namespace {

template <typename Kind>
bool is(const std::exception& error) {
    return dynamic_cast<const Kind*>(&error) != nullptr;
}

QString adviceOn(const std::exception& error) {
    const QString warning = ArchiveLink::tr("%1. Nothing is saved until this is put right.").arg(error.what());
    if (is<DamagedArchive>(error)) {
        return warning + ' ' + ArchiveLink::tr("Choose Open, Archive, Replace the damaged archive.");
    }
    return is<PasswordRefused>(error)
               ? warning + ' ' + ArchiveLink::tr("Give the password under Open, Archive, Location.")
               : warning;
}

}  // namespace

ArchiveLink::~ArchiveLink() {
    worker_.post([this] { archive_.reset(); });
}

void ArchiveLink::run(Task task, Reply otherwise) {
    const auto work = [this, place = place_, task = std::move(task)] {
        if (!archive_) {
            archive_ = std::make_unique<Archive>(place);
        }
        return task(*archive_);
    };
    post(work, std::move(otherwise));
}

void ArchiveLink::setDamagedFileAside(std::function<void(const std::filesystem::path&)> then) {
    const auto work = [this, file = place_.file, then = std::move(then)]() -> Reply {
        archive_.reset();
        return [this, then, kept = setAsideDamaged(file)] {
            isDamaged_ = false;
            then(kept);
        };
    };
    post(work, {});
}

void ArchiveLink::post(std::function<Reply()> work, Reply otherwise) {
    ++unanswered_;
    worker_.post([this, work = std::move(work), otherwise = std::move(otherwise)] {
        Reply reply = otherwise;
        try {
            reply = work();
        } catch (const std::exception& error) {
            const auto report = [this, isDamage = is<DamagedArchive>(error), advice = adviceOn(error)] {
                isDamaged_ = isDamage;
                advice_ = advice;
                emit failed(advice);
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
    isDamaged_ = false;
    worker_.post([this] { archive_.reset(); });
}

}  // namespace cathlens
