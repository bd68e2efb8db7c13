#include "agreement/FigureCards.h"

#include "agreement/FigureText.h"
#include "common/Theme.h"

namespace cathlens {

FigureCards::FigureCards() {
    auto* layout = newLayout<QHBoxLayout>(this, 0, gap);
    for (const auto& [name, title] : {std::pair{"pairs", tr("STUDIES")},
                                      {"bias", tr("BIAS")},
                                      {"limits", tr("95% LIMITS OF AGREEMENT")},
                                      {"error", tr("MEAN ABS. ERROR")},
                                      {"rSquared", tr("R²")},
                                      {"icc", tr("ICC(2,1)")},
                                      {"kappa", tr("WEIGHTED KAPPA")},
                                      {"f1", tr("WEIGHTED F1")},
                                      {"sameBand", tr("SAME BAND")}}) {
        auto* card = new QFrame;
        card->setProperty("role", "card");
        auto* column = newLayout<QVBoxLayout>(card, gap, 0);
        const auto [figure, interval] = cards_.emplace_back(newLabel("figure", {}, name), newLabel("note"));
        column->addWidget(newLabel("heading", title));
        column->addWidget(figure);
        column->addWidget(interval);
        layout->addWidget(card);
    }
}

void FigureCards::present(const ComparedPair& compared) {
    const AgreementReport& report = compared.report;
    const Agreement& figures = report.figures;
    const bool enough = figures.count >= fewestPairsForLimits;
    const auto ratio = [&](std::optional<double> value, std::optional<Interval> interval) {
        return std::pair(figureText(enough ? value : std::nullopt, 2), intervalText(interval, 2));
    };
    const std::vector<std::pair<QString, QString>> texts{
        {QString::number(figures.count), tr("95% intervals:")},
        {figureText(figures.bias, 1), intervalText(report.bias, 1)},
        {limitsText(figures), intervalText(report.lower, 1) + ";  " + intervalText(report.upper, 1)},
        {figureText(figures.meanAbsoluteError, 1), intervalText(report.meanAbsoluteError, 1)},
        ratio(figures.rSquared, report.rSquared),
        ratio(figures.intraclass, report.intraclass),
        ratio(figures.weightedKappa, report.weightedKappa),
        ratio(figures.weightedF1, report.weightedF1),
        compared.hasBands ? std::pair(tr("%1 of %2").arg(figures.sameBand).arg(figures.count), QString())
                          : std::pair(figureText({}, 0), tr("A draft has no band"))};
    for (size_t index = 0; index < texts.size(); ++index) {
        cards_.at(index).first->setText(texts[index].first);
        cards_.at(index).second->setText(texts[index].second);
    }
}

}  // namespace cathlens
