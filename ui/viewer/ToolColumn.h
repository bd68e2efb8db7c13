#pragma once

#include <QActionGroup>
#include <QBoxLayout>
#include <QFrame>

#include "viewer/PaneGrid.h"

namespace cathlens {

/// What the left button does, and how the loops look.
class ToolColumn : public QFrame {
    Q_OBJECT

public:
    explicit ToolColumn(PaneGrid& grid);

    /// At its foot.
    void append(QWidget* button) { layout_->addWidget(button); }

private:
    void addTools();
    void addLooks();
    QMenu* newOptions();
    /// `command` is run only when the active pane shows a frame, whose index it gets.
    QAction* addPaneCommand(const QString& name, const QString& text, const QKeySequence& key,
                            const std::function<void(CinePane&, int)>& command);
    void refresh();

    PaneGrid& grid_;
    QVBoxLayout* layout_;
    QActionGroup* tools_ = new QActionGroup(this);
    QAction* invert_ = nullptr;
    QAction* subtract_ = nullptr;
};

}  // namespace cathlens
