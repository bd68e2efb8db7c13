#include "agreement/Comparison.h"

#include "common/Theme.h"

namespace cathlens {
namespace {

QString figure(std::optional<double> value, int decimals) {
    return value ? QString::number(*value, 'f', decimals).replace('-', u'−') : QString(u'–');
}

}  // namespace

Comparison::Comparison() {
    auto* figures = newLayout<QHBoxLayout>(nullptr, 0, gap);
    for (const auto& [name, title] :
         {std::pair{"pairs", tr("STUDIES")}, std::pair{"bias", tr("BIAS")},
          std::pair{"limits", tr("95% LIMITS OF AGREEMENT")}, std::pair{"error", tr("MEAN ABSOLUTE ERROR")},
          std::pair{"rSquared", tr("R²")}, std::pair{"sameBand", tr("SAME BAND")}}) {
        auto* card = new QFrame;
        card->setProperty("role", "card");
        auto* column = newLayout<QVBoxLayout>(card, largeGap, smallGap);
        column->addWidget(newLabel("heading", title));
        column->addWidget(figures_.emplace_back(newLabel("headline", {}, name)));
        figures->addWidget(card);
    }
    blandAltman_->setObjectName("blandAltman");
    blandAltman_->setAccessibleName(tr("Bland-Altman plot"));
    scatter_->setObjectName("scatter");
    scatter_->setAccessibleName(tr("Scatter plot"));

    auto* layout = newLayout<QGridLayout>(this, 0, smallGap);
    layout->setHorizontalSpacing(2 * largeGap);
    layout->addLayout(figures, 0, 0, 1, 2);
    layout->setRowMinimumHeight(1, gap);
    layout->addWidget(newLabel("strong", tr("Bland-Altman")), 2, 0);
    layout->addWidget(newLabel("strong", tr("Scatter")), 2, 1);
    layout->addWidget(differenceCaption_, 3, 0);
    layout->addWidget(scatterCaption_, 3, 1);
    layout->addWidget(blandAltman_, 4, 0);
    layout->addWidget(scatter_, 4, 1);
    layout->setColumnStretch(0, 1);
    layout->setColumnStretch(1, 1);
}

void Comparison::present(const QString& reference, const QString& other, std::span<const ScorePair> pairs,
                         bool bothHaveBands) {
    const Agreement agreement = agreementOf(pairs);
    const bool enough = agreement.count >= fewestPairsForLimits;
    const QStringList values{
        QString::number(agreement.count),
        figure(agreement.bias, 1),
        enough ? tr("%1 to %2").arg(figure(agreement.lower, 1), figure(agreement.upper, 1)) : figure({}, 0),
        figure(agreement.meanAbsoluteError, 1),
        figure(enough ? agreement.rSquared : std::nullopt, 2),
        bothHaveBands ? tr("%1 of %2").arg(agreement.sameBand).arg(agreement.count) : figure({}, 0)};
    for (qsizetype index = 0; index < values.size(); ++index) {
        figures_.at(index)->setText(values[index]);
    }
    const QString lines = enough ? tr("Solid line: bias. Dashed: 95% limits.")
                                 : tr("Limits and R² need at least %1 studies.").arg(fewestPairsForLimits);
    differenceCaption_->setText(tr("%1 minus %2. %3").arg(other, reference, lines));
    scatterCaption_->setText(
        tr("%1 against %2. Solid line: equal scores. Dashed: the bands' boundaries.").arg(other, reference));
    blandAltman_->plot(pairs);
    scatter_->plot(pairs);
}

}  // namespace cathlens
