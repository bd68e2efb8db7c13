#include "common/ActivityIndicator.h"

#include <QAction>

#include "common/Theme.h"
#include "common/Widgets.h"

namespace cathlens {

ActivityIndicator::ActivityIndicator(std::function<void()> onCancel) : text_(newLabel("note", {}, "activity")) {
    bar_->setTextVisible(false);
    bar_->setMinimumWidth(80);
    bar_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    auto* cancel = new QAction(icon("close"), tr("Cancel"), this);
    cancel->setObjectName("cancel");
    auto* column = newLayout<QVBoxLayout>(nullptr, 0, smallGap / 2);
    column->setAlignment(Qt::AlignVCenter);
    column->addWidget(text_);
    column->addWidget(bar_);
    auto* layout = newLayout<QHBoxLayout>(this, 0, smallGap);
    layout->addLayout(column);
    layout->addWidget(newToolButton(cancel));
    connect(cancel, &QAction::triggered, this, std::move(onCancel));
    hide();
}

void ActivityIndicator::present(const std::optional<ProgressStep>& step) {
    setVisible(step.has_value());
    if (step) {
        const QString activity = QString::fromStdString(step->activity);
        text_->setText(step->total > 0 ? QString("%1 %2/%3").arg(activity).arg(step->done + 1).arg(step->total)
                                       : activity);
        bar_->setMaximum(std::max(1, step->total));
        bar_->setValue(step->done);
    }
}

}  // namespace cathlens
