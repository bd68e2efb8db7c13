#include "viewer/Scrubber.h"

#include <QMouseEvent>
#include <QPainter>

#include "common/Widgets.h"

namespace cathlens {

Scrubber::Scrubber() : QSlider(Qt::Horizontal) {
    describe(*this, "scrubber",
             tr("Frame of the active pane. The curve is how well each frame shows the artery. Drag with Shift to loop "
                "over a part."));
    setFocusPolicy(Qt::TabFocus);
    setFixedHeight(28);
}

void Scrubber::present(const RunFindings* findings, std::optional<FrameRange> range,
                       std::span<const Measurement> measurements) {
    range_ = range;
    measuredFrames_.clear();
    std::ranges::transform(measurements, std::back_inserter(measuredFrames_), &Measurement::frame);
    quality_ = findings ? findings->quality : std::vector<double>();
    keyFrame_ = findings ? findings->keyFrame : std::nullopt;
    update();
}

QRectF Scrubber::track() const {
    return QRectF(rect()).adjusted(6, 2, -6, -6);
}

void Scrubber::paintEvent(QPaintEvent* /*event*/) {
    const QRectF area = track();
    const auto at = [&](double frame, double height) {
        return QPointF(area.left() + area.width() * frame / std::max(1, maximum()),
                       area.bottom() - area.height() * height);
    };
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    if (range_) {
        painter.fillRect(QRectF(at(range_->first, 1), at(range_->last, 0)).adjusted(-2, 0, 2, 5), palette().dark());
    }
    QPolygonF curve;
    for (const double quality : quality_) {
        curve << at(static_cast<double>(curve.size()), quality);
    }
    painter.setPen(Qt::NoPen);
    painter.setBrush(palette().mid());
    painter.drawPolygon(QPolygonF(curve) << area.bottomRight() << area.bottomLeft());
    painter.setPen(QPen(palette().placeholderText(), 1));
    painter.drawPolyline(curve);
    painter.setPen(QPen(palette().mid(), 3, Qt::SolidLine, Qt::RoundCap));
    painter.drawLine(area.bottomLeft(), area.bottomRight());

    painter.setPen(QPen(palette().text(), 2));
    for (const int frame : measuredFrames_) {
        painter.drawLine(at(frame, 0.7), at(frame, 1));
    }
    painter.setPen(QPen(palette().highlight(), 2));
    painter.drawLine(at(value(), 0), at(value(), 1));
    painter.setPen(Qt::NoPen);
    painter.setBrush(palette().highlight());
    painter.drawEllipse(at(value(), 0), 5, 5);
    if (keyFrame_) {
        painter.setBrush(palette().text());
        painter.drawPolygon(QPolygonF{{0, -4}, {4, 0}, {0, 4}, {-4, 0}}.translated(at(*keyFrame_, 0)));
    }
}

int Scrubber::frameAt(const QMouseEvent& event) const {
    return qRound((event.position().x() - track().left()) / track().width() * maximum());
}

void Scrubber::mousePressEvent(QMouseEvent* event) {
    pressedFrame_ = frameAt(*event);
    mouseMoveEvent(event);
}

void Scrubber::mouseMoveEvent(QMouseEvent* event) {
    if (!event->buttons().testFlag(Qt::LeftButton)) {
        return;
    }
    const int frame = frameAt(*event);
    if (event->modifiers().testFlag(Qt::ShiftModifier)) {
        emit rangeChosen(frame == pressedFrame_ ? std::nullopt : std::optional(FrameRange{pressedFrame_, frame}));
    } else {
        setValue(frame);
    }
}

}  // namespace cathlens
