#pragma once

#include <QLabel>
#include <QProgressBar>
#include <optional>

#include "jobs/Progress.h"

namespace cathlens {

/// What a job is busy with, and the way to cancel it.
class ActivityIndicator : public QWidget {
    Q_OBJECT

public:
    explicit ActivityIndicator(std::function<void()> onCancel);

    /// Hides it when there is no step.
    void present(const std::optional<ProgressStep>& step);

private:
    QLabel* text_;
    QProgressBar* bar_ = new QProgressBar;
};

}  // namespace cathlens
