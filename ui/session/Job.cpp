#include "session/Job.h"

namespace cathlens {

void Job::start(const QString& activity, Work work) {
    launch(ProgressStep{activity.toStdString()}, std::move(work));
}

void Job::startQuietly(Work work) {
    launch(std::nullopt, std::move(work));
}

void Job::launch(std::optional<ProgressStep> firstStep, Work work) {
    stop_.request_stop();
    stop_ = {};
    const std::stop_token stop = stop_.get_token();
    const auto deliver = [this, stop](std::function<void()> result) {
        const auto unlessCancelled = [stop, result = std::move(result)] {
            if (!stop.stop_requested()) {
                result();
            }
        };
        QMetaObject::invokeMethod(this, unlessCancelled, Qt::QueuedConnection);
    };
    const auto tell = [deliver, isQuiet = !firstStep](std::function<void()> update) {
        if (!isQuiet) {
            deliver(std::move(update));
        }
    };
    const auto report = [this, tell](const ProgressStep& step) { tell([this, step] { setStep(step); }); };
    setStep(std::move(firstStep));
    worker_.post([this, tell, work = std::move(work), context = Context{{stop, report}, deliver}] {
        try {
            context.progress.throwIfCancelled();
            work(context);
        } catch (const std::exception& error) {
            tell([this, message = QString(error.what())] { emit failed(message); });
        }
        tell([this] { setStep(std::nullopt); });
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
