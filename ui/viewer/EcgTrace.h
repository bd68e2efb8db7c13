#pragma once

#include <QImage>
#include <QPalette>

#include "imaging/Timeline.h"

namespace cathlens {

/// A run's ECG as a strip that spans the run. It is drawn once, since only the cursor moves.
class EcgTrace {
public:
    static constexpr int height = 32;

    /// The run has an ECG.
    EcgTrace(const Run& run, int width, double pixelRatio, const QPalette& palette);

    [[nodiscard]] bool fits(int width, double pixelRatio) const;
    void paint(QPainter& painter, QPointF corner, int frame) const;
    [[nodiscard]] int frameAt(double x) const;

private:
    [[nodiscard]] double xOf(Milliseconds time) const { return width_ * (time / timeline_.duration()); }
    [[nodiscard]] QPolygonF curveOf(const Ecg& ecg) const;

    Timeline timeline_;
    int width_;
    QColor cursor_;
    QImage image_;
};

}  // namespace cathlens
