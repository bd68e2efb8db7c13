#include "common/Widgets.h"

#include <QAction>
#include <QFile>

namespace cathlens {
namespace {

QString iconFile(const QString& name) {
    return ":/icons/" + name + ".svg";
}

}  // namespace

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

QAction* newAction(QWidget& owner, const QString& name, const QString& text, const QKeySequence& key) {
    QAction* action = owner.addAction(text, key);
    action->setObjectName(name);
    action->setToolTip(key.isEmpty() ? text : QString("%1 (%2)").arg(text, key.toString(QKeySequence::NativeText)));
    if (QFile::exists(iconFile(name))) {
        action->setIcon(icon(name));
    }
    return action;
}

QToolButton* newToolButton(QAction* action) {
    auto* button = new QToolButton;
    button->setDefaultAction(action);
    button->setAccessibleName(action->text());
    button->setIconSize({18, 18});
    button->setFocusPolicy(Qt::TabFocus);
    return button;
}

QToolButton* newMenuButton(const QString& iconName, const QString& purpose, QMenu* menu) {
    auto* button = new QToolButton;
    describe(*button, iconName, purpose);
    button->setIcon(icon(iconName));
    button->setIconSize({18, 18});
    button->setMenu(menu);
    button->setPopupMode(QToolButton::InstantPopup);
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

QString menuText(QString text) {
    return text.replace('&', "&&").replace('\t', ' ');
}

QIcon icon(const QString& name) {
    return QIcon(iconFile(name));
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
