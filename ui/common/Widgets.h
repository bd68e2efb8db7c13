#pragma once

#include <QBoxLayout>
#include <QFrame>
#include <QIcon>
#include <QLabel>
#include <QScrollArea>
#include <QToolButton>

class QMessageBox;
class QPushButton;
class QTableWidget;

// Small widgets in the theme's roles, which resources/theme.qss lists.
namespace cathlens {

/// Always plain text, so that a patient's or a reader's name is never taken for markup.
QLabel* newLabel(const char* role, const QString& text = {}, const char* objectName = "");
QLabel* newParagraph(const char* role, const QString& text = {}, const char* objectName = "");

/// Hides the label while it has nothing to say.
void showText(QLabel& label, const QString& text);

/// An action of `owner`, whose tooltip names its key. `name` is its object name, and its icon's if there is one.
QAction* newAction(QWidget& owner, const QString& name, const QString& text, const QKeySequence& key);
QToolButton* newToolButton(QAction* action);
QToolButton* newMenuButton(const QString& iconName, const QString& purpose, QMenu* menu);
QPushButton* newButton(const QString& text, const QString& objectName, const QString& purpose = {});
/// A menu without a name is named after the button, as "addMenu" is after "add".
QPushButton* withMenu(QPushButton* button, QMenu* menu);

/// Read-only. Its cells are plain text.
QTableWidget* newTable(const QString& objectName, const QStringList& headings = {});
void fillTable(QTableWidget& table, const QList<QStringList>& rows);
/// Plain text and a Cancel button. It deletes itself when it closes.
QMessageBox& newMessageBox(QWidget& owner, const QString& title, const QString& text);
/// Asks without blocking, and calls `proceed` only for the button named `verb`.
void confirm(QWidget& owner, const QString& question, const QString& verb, const std::function<void()>& proceed);
/// The first letters of a menu's answers; and Space and the arrows, which only a form that no click focuses should
/// keep.
enum class KeptKeys : std::uint8_t { initials, initialsAndMoves };
/// While the focus is inside `form`, those keys work its controls, and not the loops.
void keepKeysIn(QWidget& form, KeptKeys kept);
QScrollArea* newColumnScroller(QWidget* content);
/// So that a menu takes no part of a name for a shortcut.
QString menuText(QString text);
QIcon icon(const QString& name);

/// Its object name, and what a tooltip and a screen reader say.
void describe(QWidget& widget, const QString& objectName, const QString& purpose);

template <typename Layout>
Layout* newLayout(QWidget* owner, int margin, int spacing) {
    auto* layout = new Layout(owner);
    layout->setContentsMargins(margin, margin, margin, margin);
    layout->setSpacing(spacing);
    return layout;
}

/// Deletes the layout's widgets once control has returned from their signals.
void clearLayout(QLayout& layout);

}  // namespace cathlens
