#include "viewer/ToolColumn.h"

#include <QMenu>

#include "common/Theme.h"
#include "common/Widgets.h"

namespace cathlens {
namespace {

QMenu* newCatheterMenu(PaneGrid& grid, QWidget* owner) {
    auto* menu = new QMenu(owner);
    auto* sizes = new QActionGroup(menu);
    for (int french = ViewChoices::thinnestCatheter; french <= ViewChoices::thickestCatheter; ++french) {
        QAction* size = menu->addAction(ToolColumn::tr("Across a %1 F catheter").arg(french), menu, [&grid, french] {
            // Only for a reader who is calibrating does a new size correct the line that is there.
            if (Sketch* sketch = grid.activePane().sketch(); sketch && grid.choices().now().tool == Tool::calibrate) {
                sketch->setFrench(french);
            }
            grid.choices().set(&ViewChoices::Values::french, french);
            grid.choices().set(&ViewChoices::Values::tool, Tool::calibrate);
        });
        size->setObjectName(QString("french%1").arg(french));
        size->setCheckable(true);
        sizes->addAction(size)->setChecked(french == grid.choices().now().french);
    }
    return menu;
}

}  // namespace

ToolColumn::ToolColumn(PaneGrid& grid) : grid_(grid), layout_(newLayout<QVBoxLayout>(this, smallGap, 2)) {
    setProperty("role", "bar");
    addTools();
    layout_->addSpacing(largeGap);
    addLooks();
    layout_->addStretch();
    connect(&grid, &PaneGrid::changed, this, &ToolColumn::refresh);
    connect(&grid.choices(), &ViewChoices::changed, this, &ToolColumn::refresh);
    refresh();
}

void ToolColumn::addTools() {
    const std::initializer_list<std::tuple<Tool, const char*, QString, Qt::Key>> tools{
        {Tool::contrast, "contrast", tr("Brightness and contrast"), Qt::Key_W},
        {Tool::magnifier, "magnifier", tr("Magnifier"), Qt::Key_Z},
        {Tool::vessel, "vessel", tr("Measure a stenosis: click in the vessel before and after it"), Qt::Key_Q},
        {Tool::length, "length", tr("Measure a length"), Qt::Key_L},
        {Tool::angle, "angle", tr("Measure an angle"), Qt::Key_A},
        {Tool::calibrate, "calibrate", tr("Calibrate: draw across a catheter"), Qt::Key_C},
        {Tool::shutter, "shutter", tr("Shutter: drag to close it, click to open it"), Qt::Key_X}};
    for (const auto& [tool, name, text, key] : tools) {
        QAction* action = tools_->addAction(newAction(*this, name, text, key));
        action->setCheckable(true);
        connect(action, &QAction::triggered, this,
                [this, chosen = tool] { grid_.choices().set(&ViewChoices::Values::tool, chosen); });
        QToolButton* button = newToolButton(action);
        if (tool == Tool::calibrate) {
            button->setMenu(newCatheterMenu(grid_, this));
            button->setPopupMode(QToolButton::InstantPopup);
        }
        layout_->addWidget(button);
    }
}

void ToolColumn::addLooks() {
    invert_ = addPaneCommand("invert", tr("Invert"), Qt::Key_I, [](CinePane& pane, int /*frame*/) {
        pane.amendLook([](Look& look) { look.inverted = !look.inverted; });
    });
    subtract_ = addPaneCommand("subtract", tr("Subtract the first frame, or stop"), Qt::Key_S,
                               [](CinePane& pane, int /*frame*/) {
                                   pane.playhead()->setMask(pane.playhead()->mask() ? std::nullopt : std::optional(0));
                               });
    invert_->setCheckable(true);
    subtract_->setCheckable(true);
    QAction* edges = grid_.choices().bind(newAction(*this, "edges", tr("Enhance edges"), Qt::Key_E),
                                          &ViewChoices::Values::edgesEnhanced);
    QAction* reset = addPaneCommand("reset", tr("Reset the pane's look, zoom and pan"), Qt::Key_R,
                                    [](CinePane& pane, int /*frame*/) { pane.resetView(); });
    for (QAction* action : {invert_, edges, subtract_, reset}) {
        layout_->addWidget(newToolButton(action));
    }
    layout_->addWidget(newMenuButton("more", tr("Mask frame, ECG and shutters"), newOptions()));
}

QMenu* ToolColumn::newOptions() {
    auto* menu = new QMenu(this);
    menu->addActions({addPaneCommand("mask", tr("Subtract this frame"), Qt::Key_M,
                                     [](CinePane& pane, int frame) { pane.playhead()->setMask(frame); }),
                      addPaneCommand("unmeasure", tr("Remove this frame's last measurement"), Qt::Key_Delete,
                                     [](CinePane& pane, int frame) { pane.sketch()->removeLastOn(frame); })});
    menu->addSeparator();
    ViewChoices& choices = grid_.choices();
    menu->addActions({choices.bind(newAction(*this, "ecg", tr("Show the ECG"), {}), &ViewChoices::Values::showsEcg),
                      choices.bind(newAction(*this, "fileShutters", tr("Apply the files' shutters"), {}),
                                   &ViewChoices::Values::shuttered)});
    return menu;
}

QAction* ToolColumn::addPaneCommand(const QString& name, const QString& text, const QKeySequence& key,
                                    const std::function<void(CinePane&, int)>& command) {
    QAction* action = newAction(*this, name, text, key);
    connect(action, &QAction::triggered, this, [this, command] {
        CinePane& pane = grid_.activePane();
        if (const auto shown = pane.playhead() ? pane.playhead()->shown() : std::nullopt) {
            command(pane, shown->index);
        }
        refresh();
    });
    return action;
}

void ToolColumn::refresh() {
    const CinePane& pane = grid_.activePane();
    for (int tool = 0; tool < tools_->actions().size(); ++tool) {
        tools_->actions().at(tool)->setChecked(tool == static_cast<int>(grid_.choices().now().tool));
    }
    invert_->setChecked(pane.playhead() != nullptr && pane.look().inverted);
    subtract_->setChecked(pane.playhead() != nullptr && pane.playhead()->mask());
}

}  // namespace cathlens
