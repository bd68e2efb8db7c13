#include "window/ReviewView.h"

#include <QTabBar>
#include <QTabWidget>

#include "common/Theme.h"
#include "findings/FindingsPanel.h"
#include "findings/PatientForm.h"
#include "findings/ReadingForm.h"
#include "viewer/OverlayControl.h"
#include "viewer/RunStrip.h"
#include "viewer/TransportBar.h"

namespace cathlens {

ReviewView::ReviewView(Session& session) {
    auto* strip = new RunStrip(session);
    auto* grid = new PaneGrid(session);
    auto* overlay = new OverlayControl(session, *grid);
    auto* findings = new FindingsPanel(session);

    QScrollArea* runs = newColumnScroller(strip);
    runs->setFixedWidth(244);

    auto* tabs = new QTabWidget;
    tabs->setObjectName("panels");
    tabs->tabBar()->setObjectName("panelTabs");
    tabs->addTab(newColumnScroller(findings), tr("Findings"));
    tabs->addTab(newColumnScroller(new PatientForm(session)), tr("Patient"));
    auto* reading = newLayout<QVBoxLayout>(nullptr, gap, 0);
    reading->addWidget(new ReadingForm(session));
    auto* side = new QWidget;
    side->setFixedWidth(320);
    auto* sideLayout = newLayout<QVBoxLayout>(side, 0, 0);
    sideLayout->addWidget(tabs, 1);
    sideLayout->addLayout(reading);

    auto* bar = new QFrame;
    bar->setProperty("role", "bar");
    auto* controls = newLayout<QHBoxLayout>(bar, smallGap, largeGap);
    controls->addWidget(new TransportBar(session, *grid), 1);
    controls->addWidget(overlay);
    controls->addSpacing(smallGap);

    auto* layout = newLayout<QGridLayout>(this, 0, 0);
    layout->addWidget(runs, 0, 0, 2, 1);
    layout->addWidget(grid, 0, 1);
    layout->addWidget(bar, 1, 1);
    layout->addWidget(side, 0, 2, 2, 1);
    layout->setRowStretch(0, 1);

    addAction(tr("Grad-CAM on or off"), Qt::Key_G, overlay, &OverlayControl::toggleHeat);
    setFocusProxy(grid);
    connect(strip, &RunStrip::runChosen, grid, &PaneGrid::showRun);
    connect(grid, &PaneGrid::changed, strip, [strip, grid] { strip->markActive(grid->activePane().run()); });
    const auto showWith = [grid, overlay](Overlay evidence) {
        return [=](size_t run, int frame) {
            grid->showRun(run);
            grid->seek(frame);
            overlay->choose(evidence);
        };
    };
    connect(findings, &FindingsPanel::lesionChosen, grid, showWith(Overlay::lesions));
    connect(findings, &FindingsPanel::viewChosen, grid, showWith(Overlay::treatmentHeat));
    connect(findings, &FindingsPanel::modelsWanted, this, &ReviewView::modelsWanted);
    // The keys drive the loops again.
    connect(&session, &Session::readingSaved, grid, qOverload<>(&QWidget::setFocus));
}

}  // namespace cathlens
