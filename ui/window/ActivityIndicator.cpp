#include "window/ActivityIndicator.h"

#include <QAction>
#include <QProgressBar>

#include "common/Theme.h"
#include "common/Widgets.h"

namespace cathlens {

ActivityIndicator::ActivityIndicator(Session& session) {
    QLabel* text = newLabel("note", {}, "activity");
    auto* bar = new QProgressBar;
    bar->setTextVisible(false);
    bar->setFixedWidth(80);
    auto* cancel = new QAction(icon("close"), tr("Cancel"), this);
    cancel->setToolTip(tr("Cancel (Esc)"));
    auto* layout = newLayout<QHBoxLayout>(this, 0, gap);
    layout->addWidget(text);
    layout->addWidget(bar);
    layout->addWidget(newToolButton(cancel));

    connect(cancel, &QAction::triggered, &session, &Session::cancel);
    connect(&session, &Session::activityChanged, this, [this, &session, text, bar] {
        const auto step = session.activity();
        setVisible(step.has_value());
        if (step) {
            const QString activity = QString::fromStdString(step->activity);
            text->setText(step->total > 0 ? QString("%1 %2/%3").arg(activity).arg(step->done + 1).arg(step->total)
                                          : activity);
            bar->setMaximum(std::max(1, step->total));
            bar->setValue(step->done);
        }
    });
    hide();
}

}  // namespace cathlens
