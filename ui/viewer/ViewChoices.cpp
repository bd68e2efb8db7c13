#include "viewer/ViewChoices.h"

namespace cathlens {
namespace {

void forEachKept(ViewChoices::Values& values, const auto& visit) {
    visit("view/panes", values.panes);
    visit("view/speed", values.speed);
    visit("view/sweep", values.sweeps);
    visit("view/inPhase", values.inPhase);
    visit("view/edges", values.edgesEnhanced);
    visit("view/ecg", values.showsEcg);
    visit("view/shutters", values.shuttered);
    visit("view/opacity", values.opacity);
    visit("view/french", values.french);
}

}  // namespace

ViewChoices::ViewChoices(Preferences& preferences) : preferences_(preferences) {
    forEachKept(values_, [&](const char* key, auto& value) { value = preferences.value(key, value); });
    // The file can be edited by hand.
    const Values usual;
    values_.panes = QList{1, 2, 4, 6}.contains(values_.panes) ? values_.panes : usual.panes;
    values_.speed = std::ranges::count(speeds, values_.speed) == 1 ? values_.speed : usual.speed;
    values_.opacity = values_.opacity >= 0.1 && values_.opacity <= 1 ? values_.opacity : usual.opacity;
    values_.french = std::clamp(values_.french, thinnestCatheter, thickestCatheter);
}

QAction* ViewChoices::bind(QAction* action, bool Values::* choice) {
    action->setCheckable(true);
    action->setChecked(values_.*choice);
    connect(action, &QAction::toggled, this, [this, choice](bool isOn) { set(choice, isOn); });
    return action;
}

void ViewChoices::save() {
    forEachKept(values_, [&](const char* key, const auto& value) { preferences_.set(key, value); });
}

}  // namespace cathlens
