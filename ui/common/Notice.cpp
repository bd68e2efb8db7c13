#include "common/Notice.h"

#include <QAction>

#include "common/Theme.h"
#include "common/Widgets.h"

namespace cathlens {

Notice::Notice(const char* kind) : text_(newParagraph("", {}, kind)) {
    setProperty("role", kind);
    auto* dismiss = new QAction(icon("close"), tr("Dismiss"), this);
    connect(dismiss, &QAction::triggered, this, &QWidget::hide);
    auto* layout = newLayout<QHBoxLayout>(this, smallGap, gap);
    layout->addSpacing(smallGap);
    layout->addWidget(text_, 1);
    layout->addWidget(newToolButton(dismiss));
    hide();
}

void Notice::say(const QString& message) {
    text_->setText(message);
    show();
}

}  // namespace cathlens
