#include "common/Widgets.h"

#include <QAction>

namespace cathlens {

QLabel* newLabel(const char* role, const QString& text, const char* objectName) {
    auto* label = new QLabel(text);
    label->setTextFormat(Qt::PlainText);
    label->setProperty("role", role);
    label->setObjectName(objectName);
    return label;
}

QLabel* newParagraph(const char* role, const QString& text, const char* objectName) {
    QLabel* label = newLabel(role, text, objectName);
    label->setWordWrap(true);
    label->setMinimumWidth(1);  // Or one long word, such as a path, would widen the panel.
    return label;
}

void showText(QLabel& label, const QString& text) {
    label.setText(text);
    label.setHidden(text.isEmpty());
}

QToolButton* newToolButton(QAction* action) {
    auto* button = new QToolButton;
    button->setDefaultAction(action);
    button->setAccessibleName(action->text());
    button->setIconSize({18, 18});
    button->setFocusPolicy(Qt::TabFocus);
    return button;
}

QScrollArea* newColumnScroller(QWidget* content) {
    auto* scroller = new QScrollArea;
    scroller->setWidget(content);
    scroller->setWidgetResizable(true);
    scroller->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    scroller->setFocusPolicy(Qt::NoFocus);
    return scroller;
}

QIcon icon(const QString& name) {
    return QIcon(":/icons/" + name + ".svg");
}

void describe(QWidget& widget, const QString& objectName, const QString& purpose) {
    widget.setObjectName(objectName);
    widget.setAccessibleName(purpose);
    widget.setToolTip(purpose);
}

void clearLayout(QLayout& layout) {
    while (const std::unique_ptr<QLayoutItem> item{layout.takeAt(0)}) {
        if (QWidget* widget = item->widget()) {
            widget->hide();
            widget->deleteLater();
        }
    }
}

}  // namespace cathlens
