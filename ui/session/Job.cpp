#include "session/Job.h"

namespace cathlens {

void Job::start(const QString& activity, std::function<void(const Context&)> work) {
    stop_.request_stop();
    stop_ = {};
    setStep(ProgressStep{activity.toStdString()});

    const auto deliver = [this, stop = stop_.get_token()](std::function<void()> result) {
        const auto unlessCancelled = [stop, result = std::move(result)] {
            if (!stop.stop_requested()) {
                result();
            }
        };
        QMetaObject::invokeMethod(this, unlessCancelled, Qt::QueuedConnection);
    };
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

void Job::cancel() {
    stop_.request_stop();
    setStep(std::nullopt);
}

void Job::setStep(std::optional<ProgressStep> step) {
    step_ = std::move(step);
    emit stepChanged();
}

}  // namespace cathlens
