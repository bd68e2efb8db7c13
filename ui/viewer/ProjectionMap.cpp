#include "viewer/ProjectionMap.h"

#include <QMouseEvent>
#include <QPainter>

#include "common/Theme.h"
#include "common/Widgets.h"
#include "imaging/Labels.h"

namespace cathlens {
namespace {

constexpr double markRadius = 8;

}  // namespace

ProjectionMap::ProjectionMap(Session& session) : session_(session) {
    describe(*this, "projections", tr("The runs by projection. Click one to show it. Round is left, square is right."));
    setFixedHeight(144);
    setCursor(Qt::PointingHandCursor);
    connect(&session, &Session::studyChanged, this, &ProjectionMap::showStudy);
    connect(&session, &Session::findingsChanged, this, qOverload<>(&QWidget::update));
}

void ProjectionMap::showStudy() {
    active_.reset();
    reach_ = {50, 40};
    bool hasAngles = false;
    for (const Run& run : session_.study().runs) {
        for (int frame = 0; frame < run.frameCount; ++frame) {
            if (const auto [primary, secondary] = anglesOf(run, frame); primary && secondary) {
                reach_ = reach_.expandedTo({std::abs(*primary), std::abs(*secondary)});
                hasAngles = true;
            }
        }
    }
    setVisible(hasAngles);
    update();
}

void ProjectionMap::markActive(std::optional<size_t> run, int frame) {
    const int turned = run && !session_.study().runs.at(*run).rotation.empty() ? frame : 0;
    if (std::pair(active_, activeFrame_) != std::pair(run, turned)) {
        active_ = run;
        activeFrame_ = turned;
        update();
    }
}

QRectF ProjectionMap::chart() const {
    return QRectF(rect()).adjusted(42, 26, -42, -26);
}

std::optional<QPointF> ProjectionMap::placeOf(size_t run, int frame) const {
    const auto [primary, secondary] = anglesOf(session_.study().runs.at(run), frame);
    if (!primary || !secondary) {
        return std::nullopt;
    }
    return chart().center() +
           QPointF(*primary / reach_.width() * chart().width(), -*secondary / reach_.height() * chart().height()) / 2;
}

std::optional<QPointF> ProjectionMap::markOf(size_t run) const {
    return placeOf(run, run == active_ ? activeFrame_ : 0);
}

void ProjectionMap::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    QFont small = font();
    small.setPixelSize(11);
    painter.setFont(small);
    const QRectF area = chart();
    painter.setPen(palette().mid().color());
    painter.drawLine(0, 0, width(), 0);
    painter.drawLine(QLineF(area.left(), area.center().y(), area.right(), area.center().y()));
    painter.drawLine(QLineF(area.center().x(), area.top(), area.center().x(), area.bottom()));
    painter.setPen(palette().placeholderText().color());
    const QRect labels = rect().adjusted(gap, 3, -gap, -3);
    painter.drawText(labels, Qt::AlignLeft | Qt::AlignVCenter, tr("RAO"));
    painter.drawText(labels, Qt::AlignRight | Qt::AlignVCenter, tr("LAO"));
    painter.drawText(labels, Qt::AlignHCenter | Qt::AlignTop, tr("CRA"));
    painter.drawText(labels, Qt::AlignHCenter | Qt::AlignBottom, tr("CAU"));

    painter.setRenderHint(QPainter::Antialiasing);
    for (size_t run = 0; run < session_.study().runs.size(); ++run) {
        if (run != active_) {
            paintRun(painter, run);
        }
    }
    if (active_) {
        paintRun(painter, *active_);
    }
}

void ProjectionMap::paintRun(QPainter& painter, size_t run) const {
    QPolygonF path;
    for (int frame = 0; frame < std::ssize(session_.study().runs[run].rotation); ++frame) {
        if (const auto place = placeOf(run, frame)) {
            path << *place;
        }
    }
    const QColor edge = (run == active_ ? palette().highlight() : palette().placeholderText()).color();
    painter.setPen(edge);
    painter.drawPolyline(path);

    const auto centre = markOf(run);
    if (!centre) {
        return;
    }
    const RunFindings* findings = session_.findingsOf(run);
    const bool isUsed = findings != nullptr && findings->isUsed();
    const double corner = isUsed && findings->side == Side::right ? 2 : markRadius;
    const QRectF mark(*centre - QPointF(markRadius, markRadius), QSizeF(2 * markRadius, 2 * markRadius));
    painter.setPen(QPen(edge, 1, isUsed ? Qt::SolidLine : Qt::DotLine));
    painter.setBrush(run == active_ ? palette().dark() : palette().button());
    painter.drawRoundedRect(mark, corner, corner);
    painter.setPen(palette().text().color());
    painter.drawText(mark, Qt::AlignCenter | Qt::TextDontClip, QString::number(run + 1));
}

// Where several runs lie together, each click takes the next.
void ProjectionMap::mousePressEvent(QMouseEvent* event) {
    const size_t runs = session_.study().runs.size();
    for (size_t turn = 1; turn <= runs; ++turn) {
        const size_t run = (active_.value_or(runs - 1) + turn) % runs;
        if (const auto centre = markOf(run); centre && QLineF(*centre, event->position()).length() <= markRadius + 1) {
            emit runChosen(run);
            return;
        }
    }
}

}  // namespace cathlens
