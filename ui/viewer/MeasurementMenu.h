#pragma once

#include <QMenu>

#include "viewer/PaneGrid.h"

namespace cathlens {

/// Lists the study's measurements, and shows the frame of the one that is chosen.
class MeasurementMenu : public QMenu {
    Q_OBJECT

public:
    MeasurementMenu(Session& session, PaneGrid& grid, QWidget* owner);

private:
    void refresh();

    Session& session_;
    PaneGrid& grid_;
};

}  // namespace cathlens
