#include "viewer/PaneGestures.h"

#include <QMouseEvent>

#include "analysis/Planes.h"
#include "imaging/Display.h"
#include "imaging/VesselGauge.h"

namespace cathlens {
namespace {

constexpr double pixelsPerWindowWidth = 400;
constexpr double pixelsPerDoubling = 150;
constexpr double reachOnScreen = 6;

std::optional<Measurement::Kind> measurementOf(Tool tool) {
    switch (tool) {
        case Tool::vessel:
            return Measurement::Kind::vessel;
        case Tool::length:
            return Measurement::Kind::length;
        case Tool::angle:
            return Measurement::Kind::angle;
        case Tool::calibrate:
            return Measurement::Kind::catheter;
        default:
            return std::nullopt;
    }
}

}  // namespace

PaneGestures::PaneGestures(CinePane& pane, const ViewChoices& choices)
    : QObject(&pane), pane_(pane), choices_(choices) {
    pane.installEventFilter(this);
    pane.setMouseTracking(true);
    connect(&choices, &ViewChoices::changed, this, &PaneGestures::takeUpTool);
}

void PaneGestures::takeUpTool() {
    if (std::exchange(tool_, choices_.now().tool) == choices_.now().tool) {
        return;
    }
    pane_.setCursor(tool_ == Tool::contrast ? Qt::ArrowCursor : Qt::CrossCursor);
    pane_.setLoupe(std::nullopt);
    if (Sketch* sketch = pane_.sketch()) {
        sketch->abandon();
    }
}

bool PaneGestures::eventFilter(QObject* /*watched*/, QEvent* event) {
    const auto* mouse = dynamic_cast<QMouseEvent*>(event);
    if (event->type() == QEvent::Leave) {
        pane_.setLoupe(std::nullopt);
    } else if (const auto* wheel = dynamic_cast<QWheelEvent*>(event)) {
        turnWheel(*wheel);
    } else if (event->type() == QEvent::MouseButtonPress) {
        press(*mouse);
    } else if (event->type() == QEvent::MouseButtonDblClick) {
        doubleClick(*mouse);
    } else if (event->type() == QEvent::MouseMove && pane_.playhead()) {
        move(*mouse);
    } else if (event->type() == QEvent::MouseButtonRelease && pane_.playhead()) {
        release(*mouse);
    }
    return event->isSinglePointEvent() && event->type() != QEvent::Enter;
}

void PaneGestures::press(const QMouseEvent& event) {
    pressedAt_ = draggedTo_ = event.position();
    emit activated();
    const Playhead* playhead = pane_.playhead();
    const auto shown = playhead ? playhead->shown() : std::nullopt;
    if (!shown || event.button() != Qt::LeftButton) {
        return;
    }
    if (pane_.ecgArea().contains(pressedAt_)) {
        emit seekRequested(pane_.frameOnEcgAt(pressedAt_.x()));
    } else if (const auto kind = measurementOf(tool_)) {
        emit seekRequested(shown->index);
        pane_.sketch()->press(pane_.pixelAt(pressedAt_), reach(),
                              {.kind = *kind, .frame = shown->index, .french = choices_.now().french});
        placeLoupe(pressedAt_);
    } else if (tool_ == Tool::pin && pane_.run()) {
        const cv::Point2d pixel = pane_.pixelAt(pressedAt_);
        emit seekRequested(shown->index);
        emit pinned({playhead->run().id, shown->index, pixel.x, pixel.y});
    } else if (tool_ == Tool::shutter) {
        pane_.amendLook([](Look& look) { look.opening.reset(); });
    }
}

void PaneGestures::doubleClick(const QMouseEvent& event) {
    // The first click began a measurement that nobody meant.
    if (Sketch* sketch = pane_.sketch()) {
        sketch->abandon();
    }
    pressedAt_ = draggedTo_ = event.position();
    emit activated();
    if (event.button() == Qt::LeftButton && !pane_.ecgArea().contains(pressedAt_)) {
        emit enlargementToggled();
    }
}

void PaneGestures::move(const QMouseEvent& event) {
    const QPointF at = event.position();
    const QPointF moved = at - std::exchange(draggedTo_, at);
    if (event.buttons().testFlag(Qt::LeftButton)) {
        dragWithTool(at, moved);
    } else if (event.buttons().testFlag(Qt::MiddleButton)) {
        pane_.pan(moved);
    } else if (event.buttons().testFlag(Qt::RightButton)) {
        // About the point first pressed, which is what the reader wants to see larger.
        pane_.zoom(std::exp2(-moved.y() / pixelsPerDoubling), pressedAt_);
    }
    pane_.sketch()->move(pane_.pixelAt(at));
    placeLoupe(at);
}

void PaneGestures::dragWithTool(QPointF to, QPointF moved) {
    if (pane_.ecgArea().contains(pressedAt_)) {
        emit seekRequested(pane_.frameOnEcgAt(to.x()));
    } else if (tool_ == Tool::contrast) {
        pane_.amendLook([&](Look& look) {
            look.window = adjusted(look.window, pane_.playhead()->run(), -moved.y() / pixelsPerWindowWidth,
                                   moved.x() / pixelsPerWindowWidth);
        });
    } else if (tool_ == Tool::shutter) {
        const cv::Rect opening(cv::Point(pane_.pixelAt(pressedAt_)), cv::Point(pane_.pixelAt(to)));
        const bool isSlip = std::min(opening.width, opening.height) < reach();
        pane_.amendLook([&](Look& look) { look.opening = isSlip ? std::nullopt : std::optional(opening); });
    }
}

void PaneGestures::release(const QMouseEvent& event) {
    if (event.button() == Qt::LeftButton && !pane_.ecgArea().contains(pressedAt_)) {
        pane_.sketch()->release(pane_.pixelAt(event.position()), reach(),
                                std::bind_front(&PaneGestures::traceVessel, this));
        placeLoupe(event.position());
    }
}

void PaneGestures::turnWheel(const QWheelEvent& event) {
    // A touchpad sends many small turns.
    unspentWheel_ -= event.angleDelta().y();
    if (const int steps = unspentWheel_ / QWheelEvent::DefaultDeltasPerStep; steps != 0) {
        unspentWheel_ %= QWheelEvent::DefaultDeltasPerStep;
        emit activated();
        emit stepRequested(steps);
    }
}

void PaneGestures::placeLoupe(QPointF at) {
    const bool isWanted = (tool_ == Tool::magnifier || pane_.sketch()->isBusy()) && !pane_.ecgArea().contains(at);
    pane_.setLoupe(isWanted ? std::optional(at) : std::nullopt);
}

std::optional<VesselContour> PaneGestures::traceVessel(cv::Point2d from, cv::Point2d to) const {
    const auto& shown = pane_.playhead()->shown();
    // The wheel or a key may have changed the frame since the first point.
    if (!shown || shown->frame.pixels.empty() || shown->index != pane_.sketch()->measurements().back().frame) {
        return std::nullopt;
    }
    const Run& run = pane_.playhead()->run();
    return VesselGauge(analysisPicture(shown->frame.pixels, run), run.pixelWidth).between(from, to);
}

double PaneGestures::reach() const {
    return reachOnScreen * pane_.playhead()->run().rows / pane_.pictureArea().height();
}

}  // namespace cathlens
