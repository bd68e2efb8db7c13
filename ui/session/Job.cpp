#include "session/Job.h"

namespace cathlens {

decltype(Job::Context::deliver) Job::newDelivery() {
    stop_.request_stop();
    stop_ = {};
    return [this, stop = stop_.get_token()](std::function<void()> result) {
        const auto unlessCancelled = [stop, result = std::move(result)] {
            if (!stop.stop_requested()) {
                result();
            }
        };
        QMetaObject::invokeMethod(this, unlessCancelled, Qt::QueuedConnection);
    };
}

void Job::start(const QString& activity, std::function<void(const Context&)> work) {
    const auto deliver = newDelivery();
    setStep(ProgressStep{activity.toStdString()});
    const auto report = [this, deliver](const ProgressStep& step) { deliver([this, step] { setStep(step); }); };
    worker_.post([this, work = std::move(work), context = Context{{stop_.get_token(), report}, deliver}] {
        try {
            context.progress.throwIfCancelled();
            work(context);
        } catch (const std::exception& error) {
            context.deliver([this, message = QString(error.what())] { emit failed(message); });
        }
        context.deliver([this] { setStep(std::nullopt); });
    });
}

void Job::startQuietly(std::function<void(const Context&)> work) {
    const auto deliver = newDelivery();
    setStep(std::nullopt);
    worker_.post([work = std::move(work), context = Context{{stop_.get_token(), nullptr}, deliver}] {
        try {
            context.progress.throwIfCancelled();
            work(context);
        } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): it is reported if someone asks for the work.
        }
    });
}

void Job::cancel() {
    stop_.request_stop();
    setStep(std::nullopt);
}

void Job::setStep(std::optional<ProgressStep> step) {
    step_ = std::move(step);
    emit stepChanged();
}

}  // namespace cathlens
