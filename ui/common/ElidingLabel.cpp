#include "common/ElidingLabel.h"

#include <QEvent>
#include <QStylePainter>

namespace cathlens {

ElidingLabel::ElidingLabel(const char* role, const char* objectName) {
    setTextFormat(Qt::PlainText);
    setProperty("role", role);
    setObjectName(objectName);
}

bool ElidingLabel::event(QEvent* event) {
    if (event->type() == QEvent::ToolTip) {
        setToolTip(width() < sizeHint().width() ? "<nobr>" + text().toHtmlEscaped() + "</nobr>" : "");
    }
    return QLabel::event(event);
}

void ElidingLabel::paintEvent(QPaintEvent* /*event*/) {
    const QString shown =
        width() < sizeHint().width() ? fontMetrics().elidedText(text(), Qt::ElideRight, width()) : text();
    QStylePainter(this).drawItemText(rect(), static_cast<int>(alignment()), palette(), isEnabled(), shown,
                                     foregroundRole());
}

}  // namespace cathlens
