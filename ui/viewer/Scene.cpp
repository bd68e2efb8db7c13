#include "viewer/Scene.h"

#include "common/Theme.h"
#include "imaging/Display.h"
#include "imaging/Labels.h"
#include "viewer/PaneCaptions.h"
#include "viewer/PictureImage.h"

namespace cathlens {
namespace {

const RunFindings* findingsOf(const Scene& scene) {
    return scene.findings && scene.index < scene.findings->runs.size() ? &scene.findings->runs[scene.index] : nullptr;
}

QString arteryOf(const RunFindings* findings) {
    if (!findings) {
        return {};
    }
    if (findings->reasonNotUsed) {
        return QObject::tr("Not used");
    }
    return findings->side == Side::left ? QObject::tr("LCA") : QObject::tr("RCA");
}

QPointF placeOf(cv::Point2d pixel, const Run& run, const QRectF& picture) {
    return picture.topLeft() + QPointF(pixel.x * picture.width() / run.columns, pixel.y * picture.height() / run.rows);
}

void paintLesions(QPainter& painter, const Scene& scene, int frame, const QRectF& picture, const QRectF& bounds) {
    const auto* draft = scene.findings ? std::get_if<Draft>(&scene.findings->draft) : nullptr;
    if (scene.overlay != Overlay::lesions || !draft) {
        return;
    }
    for (const auto& [lesion, points] : draft->lesions) {
        for (const Sighting& sighting : lesion.sightings) {
            if (sighting.run == scene.index && sighting.frame == frame) {
                const cv::Point2d pixel(sighting.lesion.position.x + 0.5, sighting.lesion.position.y + 0.5);
                const QString text = QObject::tr("Draft: seg. %1, %2%")
                                         .arg(numberOf(lesion.place.segment))
                                         .arg(qRound(sighting.lesion.percent));
                drawLesionMark(painter, placeOf(pixel, *scene.run, picture), picture.width() / 28, text,
                               scene.palette.brightText().color(), bounds);
            }
        }
    }
}

}  // namespace

QImage imageOf(const Scene& scene, const Playhead::Shown& shown) {
    const cv::Mat1b picture = pictureOf(shown.frame.pixels, *scene.run, scene.look, shown.mask);
    const cv::Mat1f heat =
        scene.findings ? heatOf(*scene.findings, scene.index, shown.index, scene.overlay) : cv::Mat1f();
    return heat.empty() ? toQImage(picture) : toQImage(withHeat(picture, heat, scene.opacity));
}

void paintMarks(QPainter& painter, const Scene& scene, int frame, const QRectF& picture, const QRectF& bounds) {
    paintLesions(painter, scene, frame, picture, bounds);
    for (int number = 1; const auto& pin : scene.pins) {
        if (pin && pin->run == scene.run->id && pin->frame == frame) {
            drawLesionMark(painter, placeOf({pin->x, pin->y}, *scene.run, picture), picture.width() / 36,
                           QObject::tr("Lesion %1").arg(number), scene.palette.highlight().color(), bounds);
        }
        ++number;
    }
    for (const Measurement& measurement : scene.measurements) {
        if (measurement.frame == frame) {
            QPolygonF line;
            for (const cv::Point2d point : measurement.points) {
                line << placeOf(point, *scene.run, picture);
            }
            drawMeasurement(painter, line, QString::fromStdString(labelOf(measurement, *scene.run, scene.measurements)),
                            scene.palette.highlight().color(), bounds);
        }
    }
}

void paintCaptions(QPainter& painter, const Scene& scene, const Playhead::Shown& shown, const QRectF& bounds) {
    const QRectF inner = bounds.adjusted(largeGap, gap, -largeGap, -gap);
    const QRectF secondLine = inner.adjusted(0, 22, 0, 0);
    const QColor ink = scene.palette.text().color();
    const RunFindings* findings = findingsOf(scene);

    const QString projection = QString::fromStdString(projectionOf(*scene.run, shown.index).value_or(""));
    drawCaption(painter, inner, Qt::AlignLeft | Qt::AlignTop,
                QObject::tr("Run %1   %2").arg(scene.index + 1).arg(projection).trimmed(), ink);
    drawCaption(painter, inner, Qt::AlignRight | Qt::AlignTop, arteryOf(findings), ink);
    drawCaption(painter, secondLine, Qt::AlignLeft | Qt::AlignTop, scene.warnings.join('\n'),
                scene.palette.brightText().color());
    QStringList notes = scene.notes;
    if (shown.maskIndex) {
        notes << QObject::tr("Frame %1 subtracted").arg(*shown.maskIndex + 1);
    }
    drawCaption(painter, findings ? secondLine : inner, Qt::AlignRight | Qt::AlignTop, notes.join('\n'), ink);

    const QString counter = QString("%1/%2").arg(shown.index + 1).arg(scene.run->frameCount);
    drawCaption(painter, inner, Qt::AlignRight | Qt::AlignBottom,
                findings && findings->keyFrame == shown.index ? QObject::tr("Key %1").arg(counter) : counter, ink);
    if (findings && isHeat(scene.overlay)) {
        drawHeatLegend(painter, inner.adjusted(0, 0, -64, 0),
                       legendOf(scene.overlay, *scene.findings, scene.index, shown.index), ink);
    }
}

}  // namespace cathlens
