#include "viewer/OverlayControl.h"

#include <QStandardItemModel>

#include "common/Theme.h"
#include "common/Widgets.h"

namespace cathlens {
namespace {

constexpr std::array overlays{Overlay::none,      Overlay::lesions,       Overlay::segments,
                              Overlay::scoreHeat, Overlay::treatmentHeat, Overlay::sideHeat};

}  // namespace

OverlayControl::OverlayControl(Session& session, ViewChoices& choices) : session_(session), choices_(choices) {
    for (const Overlay overlay : overlays) {
        choice_->addItem(nameOf(overlay));
    }
    describe(*choice_, "overlay", tr("What is drawn over the loops (G for Grad-CAM)"));
    describe(*opacity_, "opacity", tr("Opacity of the heat map"));
    opacity_->setRange(10, 100);
    opacity_->setValue(qRound(100 * choices.now().opacity));
    opacity_->setFixedWidth(72);
    auto* layout = newLayout<QHBoxLayout>(this, 0, gap);
    layout->addWidget(choice_);
    layout->addWidget(opacity_);

    connect(choice_, &QComboBox::activated, this,
            [this](int index) { choose(overlays.at(static_cast<size_t>(index))); });
    connect(opacity_, &QSlider::valueChanged, this, &OverlayControl::refresh);
    connect(&session, &Session::findingsChanged, this, &OverlayControl::refresh);
    connect(&session, &Session::studyChanged, this, [this] { chosen_.reset(); });
    refresh();
}

void OverlayControl::choose(Overlay overlay) {
    chosen_ = overlay;
    refresh();
    if (overlay == Overlay::segments) {
        emit keyFramesWanted();
    }
}

void OverlayControl::toggleHeat() {
    choose(isHeat(current()) ? Overlay::lesions : bestHeat(session_.findings()));
}

Overlay OverlayControl::current() const {
    return chosen_.value_or(defaultOverlay(session_.findings()));
}

void OverlayControl::refresh() {
    const auto* items = qobject_cast<QStandardItemModel*>(choice_->model());
    for (const Overlay overlay : overlays) {
        items->item(static_cast<int>(overlay))->setEnabled(isAvailable(overlay, session_.findings()));
    }
    choice_->setCurrentIndex(static_cast<int>(current()));
    opacity_->setEnabled(isHeat(current()));
    choices_.set(&ViewChoices::Values::overlay, current());
    choices_.set(&ViewChoices::Values::opacity, opacity_->value() / 100.0);
}

}  // namespace cathlens
