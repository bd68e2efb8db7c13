#include "viewer/PaneCaptions.h"

#include "common/Theme.h"
#include "imaging/Display.h"

namespace cathlens {

void drawCaption(QPainter& painter, const QRectF& area, Qt::Alignment alignment, const QString& text, QColor colour) {
    if (text.isEmpty()) {
        return;
    }
    const int flags = static_cast<int>((alignment.toInt() | Qt::TextWordWrap));
    painter.setPen(Qt::NoPen);
    painter.setBrush(QColor(0, 0, 0, 150));
    painter.drawRoundedRect(QFontMetricsF(painter.font()).boundingRect(area, flags, text).adjusted(-4, -1, 4, 1), 3, 3);
    painter.setPen(colour);
    painter.drawText(area, flags, text);
}

void drawLesionMark(QPainter& painter, QPointF centre, double radius, const QString& text, QColor colour) {
    painter.setBrush(Qt::NoBrush);
    painter.setPen(QPen(colour, 1.5));
    painter.drawEllipse(centre, radius, radius);
    const double width = painter.fontMetrics().horizontalAdvance(text) + 2;
    const bool fitsOnRight = centre.x() + radius + gap + width < painter.viewport().width();
    const double left = fitsOnRight ? centre.x() + radius + gap : centre.x() - radius - gap - width;
    drawCaption(painter, {left, centre.y() - radius, width, 2 * radius}, Qt::AlignCenter, text, colour);
}

void drawHeatLegend(QPainter& painter, const QRectF& area, const QString& text, QColor colour) {
    const double textHeight = QFontMetricsF(painter.font()).boundingRect(area, Qt::TextWordWrap, text).height();
    const QRectF bar(area.left() - 4, area.bottom() - textHeight - 10, 96, 6);
    QLinearGradient scale(bar.topLeft(), bar.topRight());
    for (int stop = 0; stop <= 10; ++stop) {
        const auto [rgb, cover] = heatColour(stop / 10.0);
        scale.setColorAt(stop / 10.0, QColor(rgb[0], rgb[1], rgb[2], qRound(255 * cover)));
    }
    painter.fillRect(bar, scale);
    drawCaption(painter, area, Qt::AlignLeft | Qt::AlignBottom, text, colour);
}

}  // namespace cathlens
