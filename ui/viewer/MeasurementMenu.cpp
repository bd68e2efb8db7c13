#include "viewer/MeasurementMenu.h"

namespace cathlens {

MeasurementMenu::MeasurementMenu(Session& session, PaneGrid& grid, QWidget* owner)
    : QMenu(owner), session_(session), grid_(grid) {
    setObjectName("measurementList");
    connect(this, &QMenu::aboutToShow, this, &MeasurementMenu::refresh);
    connect(&session, &Session::studyChanged, this, &QMenu::close);
}

void MeasurementMenu::refresh() {
    clear();
    const std::vector<Run>& runs = session_.study().runs;
    for (size_t run = 0; run < runs.size(); ++run) {
        const std::vector<Measurement>& all = grid_.sketchOf({run}).measurements();
        for (const Measurement& measurement : all) {
            const QString label = QString::fromStdString(labelOf(measurement, runs[run], all));
            addAction(tr("Run %1, frame %2: %3").arg(run + 1).arg(measurement.frame + 1).arg(label), this,
                      [this, pin = Pin{runs[run].id, measurement.frame}] { grid_.showPin(pin); });
        }
    }
    if (isEmpty()) {
        addAction(tr("Nothing has been measured in this study"))->setEnabled(false);
    }
}

}  // namespace cathlens
