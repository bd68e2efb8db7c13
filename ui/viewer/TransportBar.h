#pragma once

#include <QActionGroup>
#include <QLabel>

#include "viewer/PaneGrid.h"
#include "viewer/Scrubber.h"

namespace cathlens {

/// The controls and keys for playing, stepping and arranging the panes.
class TransportBar : public QWidget {
    Q_OBJECT

public:
    TransportBar(Session& session, PaneGrid& grid);

private:
    QAction* addCommand(const QString& name, const QKeySequence& key, const std::function<void()>& command,
                        const QString& iconName = {});
    void chooseKeyFrame();
    void refresh();

    Session& session_;
    PaneGrid& grid_;
    QAction* play_;
    QActionGroup* layouts_ = new QActionGroup(this);
    Scrubber* scrubber_ = new Scrubber;
    QLabel* rate_;
};

}  // namespace cathlens
