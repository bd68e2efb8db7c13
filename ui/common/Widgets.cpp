#include "common/Widgets.h"

#include <QAction>
#include <QComboBox>
#include <QFile>
#include <QHeaderView>
#include <QKeyEvent>
#include <QMenu>
#include <QMessageBox>
#include <QPushButton>
#include <QTableWidget>

namespace cathlens {
namespace {

QString iconFile(const QString& name) {
    return ":/icons/" + name + ".svg";
}

/// A control that does not claim a key passes the question up to its form.
class KeyKeeper : public QObject {
public:
    KeyKeeper(QWidget& form, KeptKeys kept) : QObject(&form), form_(form), kept_(kept) {}

    bool eventFilter(QObject* /*watched*/, QEvent* event) override {
        const auto* key = event->type() == QEvent::ShortcutOverride ? dynamic_cast<QKeyEvent*>(event) : nullptr;
        const bool isKept = key != nullptr && keeps(*key);
        if (isKept) {
            event->accept();
        }
        return isKept;
    }

private:
    [[nodiscard]] bool keeps(const QKeyEvent& key) const {
        constexpr std::array moves{Qt::Key_Space, Qt::Key_Left, Qt::Key_Right, Qt::Key_Up, Qt::Key_Down};
        const auto* menu = qobject_cast<QComboBox*>(form_.focusWidget());
        return (menu != nullptr && !key.text().isEmpty() && menu->findText(key.text(), Qt::MatchStartsWith) >= 0) ||
               (kept_ == KeptKeys::initialsAndMoves && std::ranges::count(moves, static_cast<Qt::Key>(key.key())) > 0);
    }

    const QWidget& form_;
    KeptKeys kept_;
};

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

QPushButton* newButton(const QString& text, const QString& objectName, const QString& purpose) {
    auto* button = new QPushButton(text);
    button->setObjectName(objectName);
    button->setToolTip(purpose);
    button->setFocusPolicy(Qt::TabFocus);
    return button;
}

QPushButton* withMenu(QPushButton* button, QMenu* menu) {
    if (menu->objectName().isEmpty()) {
        menu->setObjectName(button->objectName() + "Menu");
    }
    button->setMenu(menu);
    button->setProperty("role", "menu");
    return button;
}

QTableWidget* newTable(const QString& objectName, const QStringList& headings) {
    auto* table = new QTableWidget(0, static_cast<int>(headings.size()));
    table->setObjectName(objectName);
    table->setHorizontalHeaderLabels(headings);
    table->horizontalHeader()->setStretchLastSection(true);
    table->horizontalHeader()->setDefaultAlignment(Qt::AlignLeft | Qt::AlignVCenter);
    table->horizontalHeader()->setResizeContentsPrecision(30);
    table->verticalHeader()->hide();
    table->setEditTriggers(QAbstractItemView::NoEditTriggers);
    table->setSelectionBehavior(QAbstractItemView::SelectRows);
    table->setSelectionMode(QAbstractItemView::SingleSelection);
    table->setTabKeyNavigation(false);
    table->setWordWrap(false);
    return table;
}

void fillTable(QTableWidget& table, const QList<QStringList>& rows) {
    table.setRowCount(0);
    table.setRowCount(static_cast<int>(rows.size()));
    for (int row = 0; row < rows.size(); ++row) {
        for (int column = 0; column < rows[row].size(); ++column) {
            table.setItem(row, column, new QTableWidgetItem(rows[row][column]));
        }
    }
    for (int column = 0; column + 1 < table.columnCount(); ++column) {
        table.resizeColumnToContents(column);
        table.setColumnWidth(column, std::min(table.columnWidth(column) + 16, 420));
    }
}

QMessageBox& newMessageBox(QWidget& owner, const QString& title, const QString& text) {
    auto* box = new QMessageBox(QMessageBox::NoIcon, title, text, QMessageBox::Cancel, &owner);
    box->setTextFormat(Qt::PlainText);
    box->setAttribute(Qt::WA_DeleteOnClose);
    return *box;
}

void confirm(QWidget& owner, const QString& question, const QString& verb, const std::function<void()>& proceed) {
    QMessageBox& box = newMessageBox(owner, verb, question);
    QPushButton* button = box.addButton(verb, QMessageBox::DestructiveRole);
    button->setObjectName("confirm");
    box.setDefaultButton(QMessageBox::Cancel);
    QObject::connect(button, &QPushButton::clicked, &owner, proceed);
    box.open();
}

void keepKeysIn(QWidget& form, KeptKeys kept) {
    form.installEventFilter(new KeyKeeper(form, kept));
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
