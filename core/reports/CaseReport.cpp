#include "reports/CaseReport.h"

#include <QPainter>
#include <ranges>

#include "analysis/Wording.h"
#include "imaging/Labels.h"
#include "presentation/CaseDrawing.h"
#include "presentation/CaseText.h"
#include "presentation/DiagramDrawing.h"
#include "presentation/ScoreText.h"
#include "presentation/Style.h"
#include "reports/Pdf.h"

namespace cathlens {
namespace {

using enum TextStyle;

RichText decisionsText(const Dossier& dossier) {
    const auto& decisions = dossier.record.decisions;
    if (decisions.empty()) {
        return RichText(heading, QObject::tr("HEART TEAM'S DECISION")).add(plain, QObject::tr("None has been signed."));
    }
    const SignedDecision& last = decisions.back();
    RichText rich(heading, QObject::tr("HEART TEAM'S DECISION, %1").arg(last.meeting.day.toString(Qt::ISODate)));
    rich.add(textOf(last));
    if (hasChangedSince(last, dossier)) {
        rich.add(warning,
                 QObject::tr("The card or the reading has changed since. The minutes have what the team saw."));
    }
    for (const SignedDecision& earlier : decisions | std::views::reverse | std::views::drop(1)) {
        rich.add(note, QObject::tr("Earlier, on %1: %2.")
                           .arg(earlier.meeting.day.toString(Qt::ISODate), summaryOf(earlier.decision)));
    }
    return rich;
}

RichText readingsText(const Dossier& dossier) {
    RichText rich(heading, QObject::tr("SYNTAX SCORES"));
    if (const std::vector<Rating> ratings = ratingsOf(dossier); !ratings.empty()) {
        const QSizeF size(pageTextWidth, linesFor(ratings) * QFontMetricsF(standardFont()).height());
        rich.add(painted(size, Qt::white,
                         [&](QPainter& painter) { drawRatings(painter, {{}, size}, ratings, paperPalette()); }));
    }
    for (const Reading& reading : dossier.record.readings) {
        const QStringList facts =
            QStringList{QObject::tr("signed by %1 on %2")
                            .arg(reading.reader, reading.savedAt.toLocalTime().date().toString(Qt::ISODate))} +
            circumstancesOf(reading);
        rich.add({{strong, raterName(reading.reader, reading.round) + ": "},
                  {plain, assessmentText(reading.assessment)},
                  {note, "   " + facts.join(", ")}});
    }
    return rich.add(warning, dossier.record.readings.empty() ? QObject::tr("No reading has been signed.") : "");
}

RichText firstPage(const Dossier& dossier) {
    const CaseCard card = cardOf(dossier);
    const bool hasFiles = !dossier.study.runs.empty();
    return RichText(note, QObject::tr("CathLens case report, written on %1")
                              .arg(QDateTime::currentDateTime().toString("yyyy-MM-dd HH:mm")))
        .add(title, QString::fromStdString(ownerLabel(dossier.study)))
        .add(plain, identityDetails(dossier.study))
        .add(warning, cautionAbout(dossier))
        .add(warning,
             hasFiles
                 ? ""
                 : QObject::tr(
                       "The study's files were not found, so there are no pictures, measurements or model results."))
        .addRule()
        .add(heading, QObject::tr("CASE"))
        .add(strong, QString::fromStdString(card.question))
        .add(textOf(card))
        .add(decisionsText(dossier))
        .add(readingsText(dossier))
        .addRule()
        .addRow({{42, scoreTwoText(dossier)}, {58, guidelineText(dossier)}})
        .addRule()
        .add(modelScoresText(dossier))
        .add(voteText(dossier, Detail::full));
}

RichText platesText(std::span<const Plate> plates) {
    RichText rich(heading, QObject::tr("KEY FRAMES AND HEAT MAPS"));
    // Each artery has a row of three when there are heat maps to go beside it.
    const bool hasHeat = std::ranges::any_of(plates, isHeat, &Plate::overlay);
    const int inRow = hasHeat ? 3 : 2;
    std::map<bool, std::vector<RichText::Column>> rows;
    for (const Plate& plate : plates) {
        QImage image = plate.image;
        image.setDevicePixelRatio(image.width() / (1.0 * pageTextWidth / inRow - gap));
        rows[hasHeat && plate.run != plates.front().run].push_back(
            {100 / inRow, RichText().add(image).add(note, plate.caption)});
    }
    for (auto& row : rows | std::views::values) {
        row.resize(static_cast<size_t>(inRow), {.percent = 100 / inRow});
        rich.addRow(row);
    }
    return rich.add(
        note, hasHeat ? "" : QObject::tr("There is no heat map, since no model predicted a score or a treatment."));
}

RichText arithmeticOf(const Worksheet& worksheet) {
    const SyntaxScore score = scoreOf(worksheet);
    RichText rich(
        plain, worksheet.dominance == Dominance::left ? QObject::tr("Left dominant") : QObject::tr("Right dominant"));
    for (int number = 1; const LesionScore& lesion : score.lesions) {
        QStringList terms;
        for (const auto& [finding, points] : lesion.items) {
            terms << QString("%1 (%2)").arg(points.text().c_str(), finding.c_str());
        }
        rich.add({{strong, QObject::tr("Lesion %1: %2").arg(number++).arg(lesion.total.text().c_str())},
                  {plain, " = " + terms.join(" + ")}});
    }
    return rich.add({{strong, QObject::tr("Total %1. ").arg(score.total.text().c_str())}, {plain, sumsText(score)}});
}

RichText diagramText(const Dossier& dossier) {
    const ShownLesions lesions = lesionsOf(dossier);
    RichText rich(heading, QObject::tr("DIAGRAM AND ARITHMETIC"));
    rich.add(lesions.isDraft ? warning : plain, lesions.caption);
    if (const auto& worksheet = lesions.worksheet) {
        const auto* draft = std::get_if<Draft>(&dossier.findings.draft);
        const bool hasDraftTotal = draft != nullptr && draft->totalToShow().has_value();
        const QSizeF size = diagramSheet * 0.9;
        const QImage diagram = painted(
            size, Qt::white, [&](QPainter& painter) { drawDiagram(painter, {{}, size}, *worksheet, paperPalette()); });
        rich.addRow({{47, RichText().add(diagram).add(
                              note, QObject::tr("Filled: narrowed. Square: occluded. Dotted: diffuse disease."))},
                     {53, lesions.isDraft && !hasDraftTotal ? RichText() : arithmeticOf(*worksheet)}});
    }
    return rich;
}

RichText measurementsText(const Dossier& dossier) {
    RichText rich;
    for (int number = 1; const Run& run : dossier.study.runs) {
        const std::span all = dossier.record.measurementsOn(run);
        for (const Measurement& measurement : all) {
            std::string figures = labelOf(measurement, run, all);
            if (measurement.contour) {
                for (const auto lines = figureLines(figuresOf(*measurement.contour, run.pixelWidth), run, all);
                     const std::string& line : lines | std::views::drop(1)) {
                    figures += ". " + line;
                }
            }
            rich.add({{strong, QObject::tr("Run %1, frame %2: ").arg(number).arg(measurement.frame + 1)},
                      {plain, figures.c_str()}});
        }
        ++number;
    }
    if (const auto* draft = std::get_if<Draft>(&dossier.findings.draft)) {
        for (const Draft::ScoredLesion& scored : draft->lesions) {
            rich.add({{plain, titleOf(scored).c_str()},
                      {note,
                       QObject::tr("   Drafted by %1. %2").arg(draft->source.pack.c_str(), detailOf(scored).c_str())}});
        }
    }
    return RichText(heading, QObject::tr("MEASUREMENTS"))
        .add(rich.isEmpty() ? RichText(plain, dossier.study.runs.empty() ? QObject::tr("Not known without the files.")
                                                                         : QObject::tr("None."))
                            : rich);
}

}  // namespace

std::string caseReportOf(const Dossier& dossier, std::span<const Plate> plates) {
    const auto& sources = dossier.findings.runSources;
    RichText secondPage = platesText(plates);
    secondPage.add(note, sources ? sentenceOn(*sources).c_str() : "")
        .addRule()
        .add(diagramText(dossier))
        .addRule()
        .add(measurementsText(dossier));
    const QStringList running{QString::fromStdString(ownerLabel(dossier.study)), identityDetails(dossier.study),
                              cautionAbout(dossier)};
    return pdfOf({QObject::tr("CathLens case report"), running.join("    "), {firstPage(dossier), secondPage}});
}

}  // namespace cathlens
