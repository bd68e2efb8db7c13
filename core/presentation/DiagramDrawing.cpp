#include "presentation/DiagramDrawing.h"

#include <QObject>
#include <QPainter>
#include <QPainterPath>
#include <QPainterStateGuard>

namespace cathlens {
namespace {

constexpr double numberRadius = 11;

/// A curve from where the segment starts, bent towards `bend`.
struct Course {
    QPointF start;
    QPointF bend;
    QPointF end;
    /// A branch is thinner, and has its number at its tip.
    bool isBranch = false;

    [[nodiscard]] QPainterPath path() const {
        QPainterPath path(start);
        path.quadTo(bend, end);
        return path;
    }

    [[nodiscard]] QPointF number() const { return isBranch ? end : (start + 2 * bend + end) / 4; }
};

// In the order of Segment.
constexpr std::array<Course, 25> courses{{
    {{112, 22}, {62, 18}, {42, 62}},             // 1
    {{42, 62}, {22, 102}, {32, 142}},            // 2
    {{32, 142}, {44, 182}, {84, 178}},           // 3
    {{84, 178}, {98, 208}, {132, 220}, true},    // 4
    {{84, 178}, {80, 132}, {92, 86}},            // 16
    {{83, 162}, {112, 166}, {134, 184}, true},   // 16a
    {{86, 114}, {114, 122}, {134, 146}, true},   // 16b
    {{92, 86}, {116, 90}, {134, 108}, true},     // 16c
    {{152, 22}, {178, 20}, {204, 28}},           // 5
    {{204, 28}, {244, 22}, {266, 54}},           // 6
    {{266, 54}, {286, 86}, {290, 128}},          // 7
    {{290, 128}, {298, 186}, {270, 224}},        // 8
    {{259, 45}, {286, 22}, {324, 22}, true},     // 9
    {{266, 54}, {296, 46}, {326, 56}, true},     // 9a
    {{288, 112}, {304, 98}, {326, 98}, true},    // 10
    {{290, 128}, {310, 126}, {326, 138}, true},  // 10a
    {{204, 28}, {184, 50}, {184, 86}},           // 11
    {{204, 28}, {216, 54}, {238, 68}, true},     // 12
    {{184, 86}, {214, 84}, {244, 99}, true},     // 12a
    {{184, 86}, {204, 116}, {238, 128}, true},   // 12b
    {{184, 86}, {174, 124}, {180, 162}},         // 13
    {{180, 162}, {210, 150}, {244, 158}, true},  // 14
    {{180, 162}, {210, 170}, {240, 187}, true},  // 14a
    {{180, 162}, {194, 198}, {224, 215}, true},  // 14b
    {{180, 162}, {166, 192}, {176, 220}, true},  // 15
}};

const Course& courseOf(Segment segment) {
    return courses.at(static_cast<size_t>(segment));
}

void drawVessel(QPainter& painter, const Worksheet& worksheet, Segment segment, const QPalette& palette) {
    const Course& course = courseOf(segment);
    const QColor healthy = palette.color(QPalette::Disabled, QPalette::Text);
    const QColor ink = worksheet.hasLesionIn(segment) ? palette.brightText().color() : healthy;
    const double width = course.isBranch ? 3.5 : 6;
    painter.strokePath(course.path(), QPen(ink, width, Qt::SolidLine, Qt::FlatCap));
    if (worksheet.diffuse.contains(segment)) {
        painter.strokePath(course.path(), QPen(palette.text(), width + 2, Qt::DotLine, Qt::FlatCap));
    }
}

// An occlusion's number is square.
void drawNumber(QPainter& painter, const Worksheet& worksheet, Segment segment, bool isRinged,
                const QPalette& palette) {
    const bool isOccluded = std::ranges::any_of(worksheet.lesions, [&](const Lesion& lesion) {
        return lesion.occlusion && lesion.occlusion->startsIn == segment;
    });
    const QPointF reach(numberRadius, numberRadius);
    const QRectF disc(courseOf(segment).number() - reach, courseOf(segment).number() + reach);
    const double corner = isOccluded ? 1 : numberRadius;
    const bool isDiffuse = worksheet.diffuse.contains(segment);
    painter.setPen(isDiffuse ? QPen(palette.text(), 1.5, Qt::DotLine) : QPen(palette.mid(), 1));
    painter.setBrush(worksheet.hasLesionIn(segment) ? palette.brightText() : palette.button());
    painter.drawRoundedRect(disc, corner, corner);
    if (isRinged) {
        painter.setPen(QPen(palette.highlight(), 2));
        painter.setBrush(Qt::NoBrush);
        painter.drawRoundedRect(disc.adjusted(-2.5, -2.5, 2.5, 2.5), corner + 2.5, corner + 2.5);
    }
    painter.setPen((worksheet.hasLesionIn(segment) ? palette.base() : palette.text()).color());
    painter.drawText(disc, Qt::AlignCenter | Qt::TextDontClip, QString::fromUtf8(numberOf(segment)));
}

}  // namespace

QTransform fitDiagramTo(const QRectF& area) {
    QRectF fitted({}, diagramSheet.scaled(area.size(), Qt::KeepAspectRatio));
    fitted.moveCenter(area.center());
    const double scale = fitted.width() / diagramSheet.width();
    return QTransform::fromTranslate(fitted.left(), fitted.top()).scale(scale, scale);
}

QPointF placeOfNumber(Segment segment) {
    return courseOf(segment).number();
}

std::optional<Segment> segmentNear(QPointF point, Dominance dominance) {
    std::optional<Segment> nearest;
    double least = 8;
    for (const Segment segment : segmentsOf(dominance)) {
        const Course& course = courseOf(segment);
        double distance = QLineF(point, course.number()).length() - numberRadius;
        const QPainterPath path = course.path();
        for (int step = 1; step < 20; ++step) {
            distance = std::min(distance, QLineF(point, path.pointAtPercent(step / 20.0)).length());
        }
        if (distance < least) {
            least = distance;
            nearest = segment;
        }
    }
    return nearest;
}

void drawDiagram(QPainter& painter, const QRectF& area, const Worksheet& worksheet, const QPalette& palette,
                 const std::set<Segment>& ringed) {
    const QPainterStateGuard guard(&painter);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setTransform(fitDiagramTo(area), /*combine=*/true);
    painter.setBrush(Qt::NoBrush);
    QFont small = painter.font();
    small.setPixelSize(11);
    painter.setFont(small);

    const QRectF aorta(111, 2, 42, 40);
    painter.setPen(QPen(palette.mid(), 2));
    painter.drawEllipse(aorta);
    painter.setPen(palette.placeholderText().color());
    painter.drawText(aorta, Qt::AlignCenter, QObject::tr("Aorta"));
    painter.drawText(QPointF(12, 30), QObject::tr("RCA"));
    painter.drawText(QPointF(302, 212), QObject::tr("LAD"));
    painter.drawText(QPointF(154, 92), QObject::tr("LCx"));

    const auto segments = segmentsOf(worksheet.dominance);
    for (const bool narrowed : {false, true}) {
        for (const Segment segment : segments) {
            if (worksheet.hasLesionIn(segment) == narrowed) {
                drawVessel(painter, worksheet, segment, palette);
            }
        }
    }
    for (const Segment segment : segments) {
        drawNumber(painter, worksheet, segment, ringed.contains(segment), palette);
    }
}

}  // namespace cathlens
