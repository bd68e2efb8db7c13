#pragma once

#include <QRectF>
#include <algorithm>

namespace cathlens {

/// The zoom and pan of a picture of some `shape` in some `bounds`.
class Viewport {
public:
    [[nodiscard]] QRectF pictureArea(QSizeF shape, const QRectF& bounds) const {
        const QSizeF whole = shape.scaled(bounds.size(), Qt::KeepAspectRatio);
        QRectF area({}, whole * zoom_);
        area.moveCenter(bounds.center() + pan_ * whole.width());
        return area;
    }

    void pan(QPointF by, QSizeF shape, const QRectF& bounds) { pan_ += by / fittedWidth(shape, bounds); }

    /// What is at `about` stays there.
    void zoom(double factor, QPointF about, QSizeF shape, const QRectF& bounds) {
        const double zoom = std::clamp(zoom_ * factor, 0.5, 16.0);
        const QPointF anchor = (about - bounds.center()) / fittedWidth(shape, bounds);
        pan_ = anchor + (pan_ - anchor) * zoom / zoom_;
        zoom_ = zoom;
    }

private:
    static double fittedWidth(QSizeF shape, const QRectF& bounds) {
        return shape.scaled(bounds.size(), Qt::KeepAspectRatio).width();
    }

    double zoom_ = 1;
    /// In widths of the fitted picture, so that it survives a change of layout.
    QPointF pan_;
};

}  // namespace cathlens
