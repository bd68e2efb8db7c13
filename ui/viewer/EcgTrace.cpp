#include "viewer/EcgTrace.h"

#include <QObject>
#include <QPainter>
#include <span>

#include "imaging/Heartbeats.h"

namespace cathlens {

EcgTrace::EcgTrace(const Run& run, int width, double pixelRatio, const QPalette& palette)
    : timeline_(run),
      width_(width),
      cursor_(palette.highlight().color()),
      image_(QSize(width, height) * pixelRatio, QImage::Format_RGB32) {
    image_.setDevicePixelRatio(pixelRatio);
    image_.fill(palette.base().color());
    QPainter painter(&image_);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(palette.placeholderText().color());
    if (!run.ecg || !hasSignal(*run.ecg)) {
        // A flat line would read as asystole.
        painter.drawText(QRect(0, 0, width, height), Qt::AlignCenter, QObject::tr("No ECG signal was recorded"));
        return;
    }
    for (const int frame : run.rWaveFrames) {
        const double x = xOf(timeline_.middleOf(frame));
        painter.drawLine(QLineF(x, height - 3, x, height));
    }
    painter.setPen(QPen(palette.text().color(), 1));
    painter.drawPolyline(curveOf(*run.ecg));
}

bool EcgTrace::fits(int width, double pixelRatio) const {
    return width == width_ && pixelRatio == image_.devicePixelRatio();
}

// Each column keeps its lowest and highest sample, so that no R wave falls between two.
QPolygonF EcgTrace::curveOf(const Ecg& ecg) const {
    const double samplesInRun = timeline_.duration().count() / 1000 * ecg.samplesPerSecond;
    const auto samples =
        std::span(ecg.samples).first(std::min(ecg.samples.size(), static_cast<size_t>(samplesInRun) + 1));
    const auto [low, high] = std::ranges::minmax(samples);
    const auto perColumn = std::max<size_t>(1, static_cast<size_t>(samplesInRun / std::max(1, image_.width())));
    QPolygonF curve;
    for (size_t start = 0; start < samples.size() && low < high; start += perColumn) {
        const auto column = samples.subspan(start, std::min(perColumn, samples.size() - start));
        const auto [least, most] = std::ranges::minmax_element(column);
        for (const auto sample : {std::min(least, most), std::max(least, most)}) {
            const Milliseconds time(1000 * static_cast<double>(sample - samples.begin()) / ecg.samplesPerSecond);
            curve << QPointF(xOf(time), 3 + (height - 8.0) * (high - *sample) / (high - low));
        }
    }
    return curve;
}

void EcgTrace::paint(QPainter& painter, QPointF corner, int frame) const {
    painter.drawImage(corner, image_);
    painter.fillRect(QRectF(corner.x() + xOf(timeline_.middleOf(frame)) - 1, corner.y(), 2, height), cursor_);
}

int EcgTrace::frameAt(double x) const {
    return timeline_.frameAt(timeline_.duration() * std::clamp(x / width_, 0.0, 1 - 1e-9));
}

}  // namespace cathlens
