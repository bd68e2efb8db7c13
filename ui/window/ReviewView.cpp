#include "window/ReviewView.h"

#include <QTabBar>
#include <QTabWidget>

#include "common/Theme.h"
#include "exchange/AnonymiseDialog.h"
#include "export/ExportDialog.h"
#include "findings/FindingsPanel.h"
#include "findings/PatientForm.h"
#include "meeting/ReportMenu.h"
#include "scoring/ConsensusDialog.h"
#include "scoring/ReadingForm.h"
#include "scoring/WorksheetPanel.h"
#include "session/Agenda.h"
#include "session/Reporter.h"
#include "viewer/MeasurementMenu.h"
#include "viewer/OverlayControl.h"
#include "viewer/PriorMenu.h"
#include "viewer/ProjectionMap.h"
#include "viewer/RunStrip.h"
#include "viewer/ToolColumn.h"
#include "viewer/TransportBar.h"

namespace cathlens {

ReviewView::ReviewView(Session& session) : session_(session), grid_(new PaneGrid(session)) {
    auto* overlay = new OverlayControl(session, grid_->choices());
    auto* bar = new QFrame;
    bar->setProperty("role", "bar");
    auto* controls = newLayout<QHBoxLayout>(bar, smallGap, largeGap);
    controls->addWidget(new TransportBar(session, *grid_), 1);
    controls->addWidget(overlay);
    controls->addSpacing(smallGap);

    auto* layout = newLayout<QGridLayout>(this, 0, 0);
    layout->addWidget(newRunColumn(), 0, 0);
    layout->addWidget(newTools(), 0, 1);
    layout->addWidget(grid_, 0, 2);
    layout->addWidget(newPanels(*overlay), 0, 3);
    layout->addWidget(bar, 1, 0, 1, 4);
    layout->setRowStretch(0, 1);

    addAction(tr("Grad-CAM on or off"), Qt::Key_G, overlay, &OverlayControl::toggleHeat);
    connect(overlay, &OverlayControl::keyFramesWanted, grid_, &PaneGrid::showKeyFrames);
    setFocusProxy(grid_);
    // The keys drive the loops again.
    connect(&session.desk(), &Desk::readingSigned, grid_, qOverload<>(&QWidget::setFocus));
}

bool ReviewView::putToolDown() {
    const bool wasHeld = grid_->choices().now().tool != Tool::contrast;
    grid_->choices().set(&ViewChoices::Values::tool, Tool::contrast);
    return wasHeld;
}

QWidget* ReviewView::newRunColumn() {
    auto* strip = new RunStrip(session_);
    auto* map = new ProjectionMap(session_);
    connect(strip, &RunStrip::runChosen, grid_, &PaneGrid::showRun);
    connect(map, &ProjectionMap::runChosen, grid_, [this](size_t run) { grid_->showRun({run}); });
    const auto markActive = [this, strip, map] {
        const CinePane& pane = grid_->activePane();
        strip->markActive(pane.run());
        map->markActive(pane.run(), pane.run() ? pane.playhead()->loop().frame() : 0);
    };
    connect(grid_, &PaneGrid::changed, this, markActive);
    connect(&session_, &Session::studyChanged, this, markActive);

    auto* column = new QWidget;
    column->setFixedWidth(244);
    auto* layout = newLayout<QVBoxLayout>(column, 0, 0);
    layout->addWidget(newColumnScroller(strip), 1);
    layout->addWidget(map);
    return column;
}

QWidget* ReviewView::newTools() {
    QAction* exporting = newAction(*this, "export", tr("Export a frame or the run"), tr("Ctrl+E"));
    connect(exporting, &QAction::triggered, this, [this] {
        grid_->setPlaying(false);
        CinePane& pane = grid_->activePane();
        if (const auto shown = pane.playhead() ? pane.playhead()->shown() : std::nullopt) {
            (new ExportDialog(session_, pane, *shown))->open();
        }
    });
    auto* tools = new ToolColumn(*grid_);
    tools->append(
        newMenuButton("measurements", tr("The study's measurements"), new MeasurementMenu(session_, *grid_, this)));
    tools->append(newMenuButton("prior", tr("Compare with a prior study"), new PriorMenu(session_, this)));
    tools->append(newToolButton(exporting));
    tools->append(newMenuButton("share", tr("Report, anonymise, or add to the meeting"), newShareMenu()));
    return tools;
}

QMenu* ReviewView::newShareMenu() {
    auto* menu = new ReportMenu(session_, std::bind_front(&Reporter::withOpenCase, &session_.reporter()), this);
    menu->setObjectName("shareMenu");
    menu->addSeparator();
    menu->addAction(tr("Add to the meeting"), this, [this] {
        if (const auto study = session_.studyId()) {
            session_.agenda().add(std::vector{*study});
        }
    });
    menu->addAction(tr("Anonymise…"), this, [this] {
        auto* dialog = new AnonymiseDialog(session_, window());
        connect(dialog, &AnonymiseDialog::written, &session_, &Session::news);
        dialog->open();
    });
    return menu;
}

WorksheetPanel* ReviewView::newWorksheet() {
    auto* worksheet = new WorksheetPanel(session_);
    connect(worksheet, &WorksheetPanel::pinWanted, this, [this] {
        ViewChoices& choices = grid_->choices();
        choices.now().tool == Tool::pin ? grid_->pinAtCentre() : choices.set(&ViewChoices::Values::tool, Tool::pin);
    });
    connect(grid_, &PaneGrid::pinned, worksheet, [this, worksheet](const Pin& pin) {
        worksheet->pinLesion(pin);
        putToolDown();
    });
    connect(worksheet, &WorksheetPanel::lesionChosen, this, [this](const Pin& pin) {
        if (!grid_->showPin(pin)) {
            emit session_.problem(tr("The run that this lesion is pinned to is not open."));
        }
    });
    return worksheet;
}

QWidget* ReviewView::newPanels(OverlayControl& overlay) {
    auto* findings = new FindingsPanel(session_);
    const auto showWith = [this, &overlay](Overlay evidence, size_t run, int frame) {
        grid_->showRun({run});
        grid_->seek(frame);
        overlay.choose(evidence);
    };
    connect(findings->proposals(), &ProposalList::chosen, this,
            [showWith](const Proposal& proposal) { showWith(Overlay::lesions, proposal.run, proposal.pin.frame); });
    connect(findings->proposals(), &ProposalList::measureWanted, this, [this, showWith](const Proposal& proposal) {
        showWith(Overlay::none, proposal.run, proposal.pin.frame);
        grid_->choices().set(&ViewChoices::Values::tool, Tool::vessel);
        grid_->sketchOf({proposal.run}).add(measurementOf(proposal));
    });
    connect(findings, &FindingsPanel::viewChosen, this,
            [showWith](size_t run, int frame) { showWith(Overlay::treatmentHeat, run, frame); });
    connect(findings, &FindingsPanel::modelsWanted, this, &ReviewView::modelsWanted);

    auto* tabs = new QTabWidget;
    tabs->setObjectName("panels");
    tabs->tabBar()->setObjectName("panelTabs");
    tabs->addTab(newColumnScroller(findings), tr("Findings"));
    WorksheetPanel* worksheet = newWorksheet();
    tabs->addTab(worksheet, tr("Worksheet"));
    tabs->addTab(newColumnScroller(new PatientForm(session_)), tr("Patient"));
    const auto showWorksheet = [tabs, worksheet] { tabs->setCurrentWidget(worksheet); };
    connect(findings->proposals(), &ProposalList::editWanted, worksheet, &WorksheetPanel::chooseLesion);
    connect(findings->proposals(), &ProposalList::editWanted, this, showWorksheet);
    addAction(tr("New lesion in the worksheet"), Qt::Key_N, this, [showWorksheet, worksheet] {
        showWorksheet();
        worksheet->beginLesion();
    });

    auto* form = new ReadingForm(session_, *worksheet);
    connect(form, &ReadingForm::nameWanted, this, &ReviewView::nameWanted);
    connect(form, &ReadingForm::worksheetWanted, this, showWorksheet);
    connect(form, &ReadingForm::consensusWanted, this, [this, showWorksheet] {
        delete findChild<ConsensusDialog*>();
        auto* consensus = new ConsensusDialog(session_, this);
        connect(consensus, &ConsensusDialog::referenceBegun, this, showWorksheet);
        consensus->move(mapToGlobal(QPoint()));  // Clear of the worksheet.
        consensus->show();
    });
    auto* reading = newLayout<QVBoxLayout>(nullptr, smallGap, 0);
    reading->addWidget(form);
    auto* side = new QWidget;
    side->setFixedWidth(356);
    auto* layout = newLayout<QVBoxLayout>(side, 0, 0);
    layout->addWidget(tabs, 1);
    layout->addLayout(reading);
    return side;
}

}  // namespace cathlens
