#include "presentation/CaseDrawing.h"

#include <QPainter>

#include "analysis/Proposals.h"
#include "presentation/CaseText.h"
#include "presentation/Style.h"

namespace cathlens {
namespace {

constexpr double linesInRow = 1.1;

void drawMark(QPainter& painter, QPointF centre, double radius, bool isDiamond) {
    if (!isDiamond) {
        painter.drawEllipse(centre, radius, radius);
        return;
    }
    const QPointF across(1.3 * radius, 0);
    painter.drawPolygon({centre - across, centre - across.transposed(), centre + across, centre + across.transposed()});
}

}  // namespace

Scene sceneOf(const Dossier& dossier, size_t run, Overlay overlay) {
    const Run& shown = dossier.study.runs.at(run);
    Scene scene{.run = std::make_shared<const Run>(shown),
                .index = run,
                .findings = &dossier.findings,
                .look = {.window = shown.window},
                .overlay = overlay,
                .opacity = 0.5,
                .palette = screenPalette()};
    if (const Reading* reading = leadingReading(dossier.record)) {
        std::ranges::transform(reading->assessment.worksheet.lesions, std::back_inserter(scene.pins), &Lesion::pin);
    }
    return scene;
}

QString creditFor(Overlay overlay, const Findings& findings) {
    const QString pack = packOf(overlay, findings);
    const QString shown =
        overlay == Overlay::lesions ? QObject::tr("Rings: drafted narrowings of any degree") : nameOf(overlay);
    return pack.isEmpty() ? pack : QObject::tr("%1, by %2").arg(shown, pack);
}

ShownLesions lesionsOf(const Dossier& dossier) {
    const Reading* reading = leadingReading(dossier.record);
    if (reading && reading->assessment.kind == Assessment::Kind::worksheet) {
        return {reading->assessment.worksheet, QObject::tr("Lesions in %1").arg(attributionOf(*reading))};
    }
    const auto* draft = std::get_if<Draft>(&dossier.findings.draft);
    if (!draft) {
        return {.caption = QObject::tr("There is no worksheet or draft to draw.")};
    }
    Assessment drafted;
    acceptScored(proposalsOf(*draft, dossier.study), *draft, drafted);
    drafted.worksheet.dominance = draft->dominance;
    return {drafted.worksheet,
            QObject::tr("Unchecked draft by %1: an unmarked segment may be diseased").arg(draft->source.pack.c_str()),
            true};
}

std::vector<Rating> ratingsOf(const Dossier& dossier) {
    std::vector<Rating> ratings;
    for (const Reading& reading : dossier.record.readings) {
        if (const auto total = scoresOf(reading.assessment).total) {
            ratings.push_back({raterName(reading.reader, reading.round), *total});
        }
    }
    const auto* regression = std::get_if<Regression>(&dossier.findings.regression);
    if (const auto total = regression ? regression->scores.total() : std::nullopt) {
        ratings.push_back(
            {QObject::tr("Predicted (%1)").arg(regression->source.pack.c_str()), *total, true, spreadOf(*regression)});
    }
    const auto* draft = std::get_if<Draft>(&dossier.findings.draft);
    if (const auto total = draft ? draft->totalToShow() : std::nullopt) {
        ratings.push_back({QObject::tr("Draft (%1), often low").arg(draft->source.pack.c_str()), *total, true});
    }
    return ratings;
}

double linesFor(std::span<const Rating> ratings) {
    return linesInRow * (static_cast<double>(ratings.size()) + 1);
}

void drawRatings(QPainter& painter, const QRectF& area, std::span<const Rating> ratings, const QPalette& palette) {
    const QFontMetricsF metrics(painter.font());
    const double row = linesInRow * metrics.height();
    double highest = 50;
    double names = 0;
    for (const Rating& rating : ratings) {
        highest = std::max(highest, (rating.spread ? rating.spread->second : rating.total).value());
        names = std::min(std::max(names, metrics.horizontalAdvance(rating.rater) + 1), area.width() / 2);
    }
    const double start = area.left() + names + 3 * row;
    const auto xOf = [&](double score) { return std::lerp(start, area.right() - row / 2, score / highest); };

    double y = area.top();
    for (const Rating& rating : ratings) {
        const double middle = y + row / 2;
        const QBrush& ink = rating.isByModel ? palette.highlight() : palette.text();
        painter.setPen(ink.color());
        painter.drawText(QRectF(area.left(), y, names, row), Qt::AlignVCenter,
                         metrics.elidedText(rating.rater, Qt::ElideMiddle, names));
        painter.drawText(QRectF(area.left() + names, y, 2.2 * row, row), Qt::AlignVCenter | Qt::AlignRight,
                         rating.total.text().c_str());
        painter.setPen(QPen(palette.mid(), row / 12));
        painter.drawLine(QPointF(start, middle), QPointF(xOf(highest), middle));
        if (rating.spread) {
            painter.setPen(QPen(ink, row / 6));
            painter.drawLine(QPointF(xOf(rating.spread->first.value()), middle),
                             QPointF(xOf(rating.spread->second.value()), middle));
        }
        painter.setPen(Qt::NoPen);
        painter.setBrush(ink);
        drawMark(painter, {xOf(rating.total.value()), middle}, row / 4, rating.isByModel);
        y += row;
    }
    painter.setPen(QPen(palette.placeholderText(), row / 24));
    for (const double boundary : {0.0, topOfLowBand, topOfIntermediateBand}) {
        painter.drawLine(QPointF(xOf(boundary), area.top()), QPointF(xOf(boundary), y));
        painter.drawText(QRectF(xOf(boundary) - row, y, 2 * row, row), Qt::AlignCenter, QString::number(boundary));
    }
    painter.drawText(QRectF(start, y, xOf(topOfLowBand) - start, row), Qt::AlignCenter, QObject::tr("low"));
    painter.drawText(QRectF(QPointF(xOf(topOfIntermediateBand), y), QPointF(area.right(), y + row)), Qt::AlignCenter,
                     QObject::tr("high"));
}

}  // namespace cathlens
