#include "scoring/CoronaryDiagram.h"

#include <QMouseEvent>
#include <QPainter>
#include <QToolTip>

#include "language/Translation.h"
#include "presentation/DiagramDrawing.h"

namespace cathlens {

CoronaryDiagram::CoronaryDiagram() {
    setObjectName("diagram");
    setAccessibleName(tr("Coronary segments"));
    setMinimumSize(260, 204);
}

void CoronaryDiagram::present(const Worksheet& worksheet, const std::set<Segment>& ringed) {
    worksheet_ = worksheet;
    ringed_ = ringed;
    update();
}

QPointF CoronaryDiagram::placeOf(Segment segment) const {
    return fitDiagramTo(rect()).map(placeOfNumber(segment));
}

std::optional<Segment> CoronaryDiagram::segmentAt(QPointF position) const {
    return segmentNear(fitDiagramTo(rect()).inverted().map(position), worksheet_.dominance);
}

bool CoronaryDiagram::event(QEvent* event) {
    if (const auto* help = dynamic_cast<QHelpEvent*>(event); help && event->type() == QEvent::ToolTip) {
        const auto segment = segmentAt(help->pos());
        QToolTip::showText(help->globalPos(),
                           segment ? tr("%1: %2, weight %3")
                                         .arg(numberOf(*segment), translated(nameOf(*segment)))
                                         .arg(weightOf(*segment, worksheet_.dominance).value_or(0))
                                   : "",
                           this);
        return true;
    }
    return QWidget::event(event);
}

void CoronaryDiagram::mousePressEvent(QMouseEvent* event) {
    if (const auto segment = segmentAt(event->position()); segment && event->button() == Qt::LeftButton) {
        emit clicked(*segment);
    }
}

void CoronaryDiagram::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    drawDiagram(painter, rect(), worksheet_, palette(), ringed_);
}

}  // namespace cathlens
