#include "findings/ScoreScale.h"

#include <QPainter>

#include "common/Widgets.h"

namespace cathlens {

ScoreScale::ScoreScale() {
    describe(*this, "scale", QObject::tr("The score among the low, intermediate and high bands"));
    setFixedHeight(34);
}

void ScoreScale::present(const Regression& regression) {
    setVisible(regression.scores.total().has_value());
    total_ = regression.scores.total().value_or(Points());
    spread_ = spreadOf(regression).value_or(std::pair(total_, total_));
    update();
}

void ScoreScale::paintEvent(QPaintEvent* /*event*/) {
    constexpr double radius = 5;
    constexpr double middle = 9;
    const double highest = std::max(50.0, spread_.second.value());
    const auto at = [&](double score) { return QPointF(radius + (width() - 2 * radius) * score / highest, middle); };
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(palette().mid(), 4));
    painter.drawLine(at(0), at(highest));

    QFont small = font();
    small.setPixelSize(11);
    painter.setFont(small);
    painter.setPen(palette().placeholderText().color());
    for (const double boundary : {0.0, topOfLowBand, topOfIntermediateBand}) {
        painter.drawLine(at(boundary) - QPointF(0, 6), at(boundary) + QPointF(0, 6));
        painter.drawText(QRectF(at(boundary) + QPointF(-20, 8), QSizeF(40, 16)), Qt::AlignCenter,
                         QString::number(boundary));
    }
    painter.setPen(QPen(palette().highlight(), 4, Qt::SolidLine, Qt::FlatCap));
    painter.drawLine(at(spread_.first.value()), at(spread_.second.value()));
    painter.setPen(Qt::NoPen);
    painter.setBrush(palette().text());
    painter.drawEllipse(at(total_.value()), radius, radius);
}

}  // namespace cathlens
