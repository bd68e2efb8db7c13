#include "presentation/ScoreText.h"

#include <QObject>

#include "language/Translation.h"

namespace cathlens {
namespace {

QString textOf(Points points) {
    return QString::fromStdString(points.text());
}

}  // namespace

QString scoreText(Points total) {
    return QString("%1, %2").arg(textOf(total), translated(nameOf(bandOf(total))));
}

QString sumsText(const SyntaxScore& score) {
    QStringList terms;
    std::ranges::transform(score.lesions, std::back_inserter(terms),
                           [](const LesionScore& lesion) { return textOf(lesion.total); });
    if (score.diffuse > Points()) {
        terms << QObject::tr("%1 diffuse").arg(textOf(score.diffuse));
    }
    QString text = QObject::tr("Left %1, right %2.").arg(textOf(score.left), textOf(score.right));
    if (terms.size() > 1) {
        text += QString(" %1 = %2.").arg(terms.join(" + "), textOf(score.total));
    }
    return score.residual ? text + QObject::tr(" Residual %1.").arg(textOf(*score.residual)) : text;
}

QString arithmeticText(const LesionScore& lesion) {
    QStringList lines;
    for (const auto& [finding, points] : lesion.items) {
        lines
            << QString("%1 %2   %3").arg(lines.isEmpty() ? "  " : "+", textOf(points), QString::fromStdString(finding));
    }
    return (lines << "= " + textOf(lesion.total)).join('\n');
}

QString assessmentText(const Assessment& assessment) {
    const AssessedScores scores = scoresOf(assessment);
    if (!scores.total) {
        return QObject::tr("not evaluable: %1").arg(QString::fromStdString(assessment.whyNotEvaluable));
    }
    if (scores.vessels.value_or(0) == 0) {
        return scoreText(*scores.total);
    }
    return scoreText(*scores.total) + (scores.vessels == 1
                                           ? QObject::tr(", 1 vessel")
                                           : QObject::tr(", %1 vessels").arg(scores.vessels.value_or(0)));
}

QStringList circumstancesOf(const Reading& reading) {
    QStringList circumstances{reading.blind ? QObject::tr("blind") : "",
                              reading.assessment.draftPack.empty() ? "" : QObject::tr("from the draft"),
                              reading.importedFrom.isEmpty() ? "" : QObject::tr("imported"),
                              reading.version > 1 ? QObject::tr("amended") : ""};
    circumstances.removeAll("");
    return circumstances;
}

}  // namespace cathlens
