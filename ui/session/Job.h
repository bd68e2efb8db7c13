#pragma once

#include <QObject>
#include <optional>

#include "jobs/Progress.h"
#include "jobs/Worker.h"

namespace cathlens {

/// Runs one piece of work at a time on a thread of its own. Starting another cancels the one before, and nothing that
/// cancelled work delivers ever arrives: that is what keeps a late result off the next patient.
class Job : public QObject {
    Q_OBJECT

public:
    struct Context {
        Progress progress;
        /// Runs its argument on the GUI thread, unless the work has been cancelled by then.
        std::function<void(std::function<void()>)> deliver;
    };
    using Work = std::function<void(const Context&)>;

    explicit Job(Worker::Priority priority = Worker::Priority::normal) : worker_(priority) {}
    ~Job() override { stop_.request_stop(); }

    void start(const QString& activity, Work work);
    /// For work that nobody is waiting for. It shows no step, and its failure is not reported.
    void startQuietly(Work work);
    void cancel();

    /// Absent when idle.
    [[nodiscard]] const std::optional<ProgressStep>& step() const { return step_; }

signals:
    void stepChanged();
    void failed(const QString& message);

private:
    /// Cancels the work before. Without a first step, it is quiet.
    void launch(std::optional<ProgressStep> firstStep, Work work);
    void setStep(std::optional<ProgressStep> step);

    std::stop_source stop_;
    std::optional<ProgressStep> step_;
    Worker worker_;
};

}  // namespace cathlens
