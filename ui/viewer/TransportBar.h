#pragma once

#include <QActionGroup>
#include <QLabel>
#include <QSlider>

#include "viewer/PaneGrid.h"

namespace cathlens {

/// The controls and keys for playing, stepping and arranging the panes.
class TransportBar : public QWidget {
    Q_OBJECT

public:
    explicit TransportBar(PaneGrid& grid);

private:
    QAction* addCommand(const QString& name, const QKeySequence& key, const std::function<void()>& command,
                        const QString& iconName = {});
    void refresh();

    PaneGrid& grid_;
    QAction* play_;
    QActionGroup* layouts_ = new QActionGroup(this);
    QSlider* scrubber_ = new QSlider(Qt::Horizontal);
    QLabel* rate_;
};

}  // namespace cathlens
