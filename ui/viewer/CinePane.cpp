#include "viewer/CinePane.h"

#include <QMouseEvent>

#include "common/Theme.h"
#include "imaging/Display.h"
#include "imaging/Labels.h"
#include "viewer/PaneCaptions.h"
#include "viewer/PictureImage.h"

namespace cathlens {
namespace {

constexpr double pixelsPerWindowWidth = 400;
constexpr double pixelsPerDoubling = 150;

QSizeF fitted(const Run& run, QSize pane) {
    return QSizeF(run.columns, run.rows).scaled(pane, Qt::KeepAspectRatio);
}

QRectF captionArea(const QWidget& pane) {
    return QRectF(pane.rect()).adjusted(largeGap, gap, -largeGap, -gap);
}

QString arteryOf(const RunFindings* findings) {
    if (!findings) {
        return {};
    }
    if (findings->reasonNotUsed) {
        return CinePane::tr("Not used");
    }
    return findings->side == Side::left ? CinePane::tr("LCA") : CinePane::tr("RCA");
}

}  // namespace

CinePane::CinePane(Session& session) : session_(session) {
    setAttribute(Qt::WA_OpaquePaintEvent);
    setFocusPolicy(Qt::ClickFocus);
    setContextMenuPolicy(Qt::PreventContextMenu);
    setMinimumSize(120, 120);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    connect(&session, &Session::findingsChanged, this, qOverload<>(&QWidget::update));
}

void CinePane::showRun(std::optional<size_t> run) {
    run_ = run;
    playhead_.reset();
    if (run) {
        playhead_ = std::make_unique<Playhead>(session_.frames(), session_.study().runs.at(*run));
        connect(playhead_.get(), &Playhead::frameShown, this, qOverload<>(&QWidget::update));
        connect(playhead_.get(), &Playhead::frameShown, this, &CinePane::frameShown);
    }
    resetView();
}

void CinePane::setActive(bool active) {
    active_ = active;
    update();
}

void CinePane::setOverlay(Overlay overlay, double opacity) {
    overlay_ = overlay;
    opacity_ = opacity;
    update();
}

void CinePane::toggleInversion() {
    inverted_ = !inverted_;
    update();
}

void CinePane::resetView() {
    window_ = playhead_ ? playhead_->run().window : GreyWindow{};
    inverted_ = false;
    zoom_ = 1;
    pan_ = {};
    update();
}

QRectF CinePane::pictureArea() const {
    const QSizeF whole = fitted(playhead_->run(), size());
    QRectF area({}, whole * zoom_);
    area.moveCenter(QRectF(rect()).center() + pan_ * whole.width());
    return area;
}

void CinePane::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.fillRect(rect(), Qt::black);
    painter.setRenderHint(QPainter::SmoothPixmapTransform);
    const QRectF inner = captionArea(*this);
    if (!run_) {
        drawCaption(painter, inner, Qt::AlignCenter, tr("Click here, then on a run"),
                    palette().placeholderText().color());
    } else if (const auto& shown = playhead_->shown()) {
        if (shown->frame.pixels.empty()) {
            drawCaption(painter, inner, Qt::AlignCenter,
                        tr("This frame cannot be shown: %1").arg(QString::fromStdString(shown->frame.failure)),
                        palette().brightText().color());
        } else {
            paintPicture(painter, *shown, heatOf(session_.findings(), *run_, shown->index, overlay_));
        }
        painter.setRenderHint(QPainter::Antialiasing);
        paintLesions(painter, shown->index);
        paintCaptions(painter, *run_, shown->index);
    }
    if (active_) {
        painter.setBrush(Qt::NoBrush);
        painter.setPen(palette().highlight().color());
        painter.drawRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5));
    }
}

// The heat is blended at the picture's own size and scaled with it, so no zoom or pan can part them.
void CinePane::paintPicture(QPainter& painter, const Playhead::Shown& shown, const cv::Mat1f& heat) const {
    cv::Mat picture = windowed(shown.frame.pixels, inverted_ ? GreyWindow{window_.white, window_.black} : window_);
    if (!heat.empty()) {
        picture = withHeat(picture, heat, opacity_);
    }
    painter.drawImage(pictureArea(), toQImage(picture));
}

void CinePane::paintLesions(QPainter& painter, int frame) const {
    const auto* draft = std::get_if<Draft>(&session_.findings().draft);
    if (overlay_ != Overlay::lesions || !draft) {
        return;
    }
    const QRectF area = pictureArea();
    const double scale = area.width() / playhead_->run().columns;
    for (const auto& [lesion, points] : draft->lesions) {
        for (const Sighting& sighting : lesion.sightings) {
            if (sighting.run == run_ && sighting.frame == frame) {
                const QPointF pixel(sighting.lesion.position.x + 0.5, sighting.lesion.position.y + 0.5);
                const QString text =
                    tr("Draft: seg. %1, %2%").arg(numberOf(lesion.place.segment)).arg(qRound(sighting.lesion.percent));
                drawLesionMark(painter, area.topLeft() + pixel * scale, area.width() / 28, text,
                               palette().brightText().color());
            }
        }
    }
}

void CinePane::paintCaptions(QPainter& painter, size_t run, int frame) const {
    const QRectF inner = captionArea(*this);
    const QColor ink = palette().text().color();
    const Run& header = playhead_->run();
    const RunFindings* findings = session_.findingsOf(run);
    const QString projection = QString::fromStdString(projectionOf(header).value_or(""));
    drawCaption(painter, inner, Qt::AlignLeft | Qt::AlignTop, tr("Run %1   %2").arg(run + 1).arg(projection).trimmed(),
                ink);
    drawCaption(painter, inner, Qt::AlignRight | Qt::AlignTop, arteryOf(findings), ink);
    if (session_.study().simulated) {
        drawCaption(painter, inner.adjusted(0, 24, 0, 0), Qt::AlignLeft | Qt::AlignTop, tr("Simulated"),
                    palette().brightText().color());
    }
    const QString counter = QString("%1/%2").arg(frame + 1).arg(header.frameCount);
    drawCaption(painter, inner, Qt::AlignRight | Qt::AlignBottom,
                findings && findings->keyFrame == frame ? tr("Key %1").arg(counter) : counter, ink);
    if (findings && isHeat(overlay_)) {
        drawHeatLegend(painter, inner.adjusted(0, 0, -64, 0), legendOf(overlay_, session_.findings(), run, frame), ink);
    }
}

void CinePane::mousePressEvent(QMouseEvent* event) {
    pressedAt_ = draggedTo_ = event->position();
    emit activated();
}

void CinePane::mouseMoveEvent(QMouseEvent* event) {
    if (!playhead_) {
        return;
    }
    const QPointF moved = event->position() - std::exchange(draggedTo_, event->position());
    const double unit = fitted(playhead_->run(), size()).width();
    if (event->buttons().testFlag(Qt::LeftButton)) {
        window_ =
            adjusted(window_, playhead_->run(), -moved.y() / pixelsPerWindowWidth, moved.x() / pixelsPerWindowWidth);
    } else if (event->buttons().testFlag(Qt::MiddleButton)) {
        pan_ += moved / unit;
    } else if (event->buttons().testFlag(Qt::RightButton)) {
        // About the point first pressed, which is what the reader wants to see larger.
        const double zoom = std::clamp(zoom_ * std::exp2(-moved.y() / pixelsPerDoubling), 0.5, 16.0);
        const QPointF anchor = (pressedAt_ - QRectF(rect()).center()) / unit;
        pan_ = anchor + (pan_ - anchor) * zoom / zoom_;
        zoom_ = zoom;
    }
    update();
}

void CinePane::mouseDoubleClickEvent(QMouseEvent* event) {
    mousePressEvent(event);
    if (event->button() == Qt::LeftButton) {
        emit enlargementToggled();
    }
}

void CinePane::wheelEvent(QWheelEvent* event) {
    // A touchpad sends many small turns.
    unspentWheel_ -= event->angleDelta().y();
    if (const int steps = unspentWheel_ / QWheelEvent::DefaultDeltasPerStep; steps != 0) {
        unspentWheel_ %= QWheelEvent::DefaultDeltasPerStep;
        emit activated();
        emit stepRequested(steps);
    }
}

}  // namespace cathlens
