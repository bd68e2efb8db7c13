#include "agreement/Comparison.h"

#include <QHeaderView>
#include <QMenu>
#include <QTabWidget>
#include <QTableWidget>
#include <ranges>

#include "agreement/FigureText.h"
#include "common/Theme.h"

namespace cathlens {
namespace {

QStringList bandNames() {
    return {Comparison::tr("Low"), Comparison::tr("Intermediate"), Comparison::tr("High")};
}

QString sentenceOn(const AgreementReport& report) {
    if (report.figures.count < fewestPairsForLimits) {
        return Comparison::tr("Limits, intervals and the other figures need at least %1 studies.")
            .arg(fewestPairsForLimits);
    }
    QString sentence = Comparison::tr("Solid: bias. Dashed: 95% limits. Shaded: their 95% intervals.");
    if (const auto& trend = report.proportionalBias) {
        sentence += Comparison::tr(" Proportional bias: slope %1, p\u00A0%2.")
                        .arg(figureText(trend->slope, 3),
                             trend->p < 0.001 ? "<\u00A00.001" : "=\u00A0" + figureText(trend->p, 3));
    }
    return sentence;
}

}  // namespace

Comparison::Comparison()
    : blandAltman_(newChartOfPairs("blandAltman", tr("Bland-Altman plot"))),
      scatter_(newChartOfPairs("scatter", tr("Scatter plot"))),
      violins_(new ChartView("violins", tr("Violin plots of the differences"))),
      withinBands_(newTable("withinBands", {tr("Band"), tr("Studies"), tr("Bias"), tr("SD"), tr("95% limits")})),
      confusion_(newTable("confusion", QStringList{""} + bandNames())),
      matrix_(newTable("matrix")) {
    withinBands_->setAccessibleName(tr("Agreement within each band"));
    confusion_->setAccessibleName(tr("Studies by the band that each gave"));
    matrix_->setAccessibleName(tr("Agreement between every two"));
    matrix_->verticalHeader()->show();
    matrix_->verticalHeader()->setDefaultSectionSize(64);
    matrix_->horizontalHeader()->setSectionResizeMode(QHeaderView::Stretch);
    matrix_->horizontalHeader()->setMinimumSectionSize(150);
    matrix_->setSelectionBehavior(QAbstractItemView::SelectItems);
    matrix_->setToolTip(tr("Each row is the reference. Double-click a pair to see its plots."));

    auto* pages = new QTabWidget;
    pages->tabBar()->setObjectName("agreementTabs");
    pages->addTab(newPlots(), tr("Plots"));
    pages->addTab(newBands(), tr("Errors and bands"));
    pages->addTab(matrix_, tr("All pairs"));
    auto* layout = newLayout<QVBoxLayout>(this, 0, smallGap);
    layout->addWidget(cards_);
    layout->addWidget(pages, 1);

    connect(matrix_, &QTableWidget::cellActivated, this, [this, pages](int row, int column) {
        if (row != column) {
            pages->setCurrentIndex(0);
            emit ratersChosen(overview_->raters.at(static_cast<size_t>(row)),
                              overview_->raters.at(static_cast<size_t>(column)));
        }
    });
}

ChartView* Comparison::newChartOfPairs(const QString& objectName, const QString& purpose) {
    return new ChartView(objectName, purpose, std::bind_front(&Comparison::name, this),
                         std::bind_front(&Comparison::choose, this));
}

QWidget* Comparison::newPlots() {
    auto* page = new QWidget;
    auto* layout = newLayout<QGridLayout>(page, smallGap, smallGap);
    layout->setHorizontalSpacing(2 * largeGap);
    layout->addWidget(differenceCaption_, 0, 0, Qt::AlignTop);
    layout->addWidget(scatterCaption_, 0, 1, Qt::AlignTop);
    layout->addWidget(blandAltman_, 1, 0);
    layout->addWidget(scatter_, 1, 1);
    layout->addWidget(pointed_, 2, 0, 1, 2);
    layout->setColumnStretch(0, 1);
    layout->setColumnStretch(1, 1);
    pointed_->setMinimumWidth(1);
    return page;
}

QWidget* Comparison::newBands() {
    auto* page = new QWidget;
    auto* layout = newLayout<QGridLayout>(page, smallGap, gap);
    layout->setHorizontalSpacing(2 * largeGap);
    layout->addWidget(violinCaption_, 0, 0);
    layout->addWidget(violins_, 1, 0, 3, 1);
    layout->addWidget(
        newParagraph("note",
                     tr("Limits within each band, by the mean of the two scores. Readers differ more on high scores.")),
        0, 1);
    layout->addWidget(withinBands_, 1, 1);
    layout->addWidget(confusionCaption_, 2, 1);
    layout->addWidget(confusion_, 3, 1);
    layout->setColumnStretch(0, 1);
    layout->setColumnStretch(1, 1);
    return page;
}

void Comparison::present(std::shared_ptr<const AgreementOverview> overview, std::optional<std::int64_t> openStudy) {
    overview_ = std::move(overview);
    cards_->present(overview_->compared);
    presentPlots(openStudy);
    presentBands();
    presentMatrix();
    name({});
}

void Comparison::presentPlots(std::optional<std::int64_t> openStudy) {
    const auto& [referenceName, otherName, hasBands, report] = overview_->compared;
    const QString reference = QString::fromStdString(referenceName);
    const QString other = QString::fromStdString(otherName);
    differenceCaption_->setText(tr("%1 minus %2. %3").arg(other, reference, sentenceOn(report)));
    scatterCaption_->setText(
        tr("%1 against %2. Solid: equal scores. Dashed: the bands' boundaries.").arg(other, reference));
    violinCaption_->setText(tr("Each reader and model minus %1, with the median and quartiles.").arg(reference));
    confusionCaption_->setText(hasBands ? tr("Bands by %1 (rows) and %2 (columns).").arg(reference, other)
                                        : tr("A draft has no band."));

    const auto open =
        openStudy ? std::ranges::find(overview_->pairs, openStudy, &ScorePair::id) : overview_->pairs.end();
    for (auto [view, chart] : {std::pair{blandAltman_, overview_->blandAltman}, {scatter_, overview_->scatter}}) {
        if (open != overview_->pairs.end()) {
            chart.highlight = chart.points.at(static_cast<size_t>(open - overview_->pairs.begin()));
        }
        view->plot(std::move(chart));
    }
    violins_->plot(overview_->violins);
}

void Comparison::presentBands() {
    const AgreementReport& report = overview_->compared.report;
    QList<QStringList> limits;
    QList<QStringList> counts;
    for (size_t band = 0; const QString& name : bandNames()) {
        const Agreement& within = report.withinBands.at(band);
        limits << QStringList{name, QString::number(within.count), figureText(within.bias, 1),
                              figureText(within.deviation, 1),
                              within.count >= fewestPairsForLimits ? limitsText(within) : tr("Too few studies")};
        counts << QStringList{name};
        for (const int count : report.bands.counts().at(band++)) {
            counts.back() << QString::number(count);
        }
    }
    fillTable(*withinBands_, limits);
    fillTable(*confusion_, overview_->compared.hasBands ? counts : QList<QStringList>());
}

void Comparison::presentMatrix() {
    QStringList names;
    std::ranges::transform(overview_->names, std::back_inserter(names), QString::fromStdString);
    QList<QStringList> rows;
    for (const auto& ofReference : overview_->matrix) {
        QStringList& cells = rows.emplace_back();
        for (const Agreement& figures : ofReference) {
            const QString icc =
                figures.count >= fewestPairsForLimits ? figureText(figures.intraclass, 2) : figureText({}, 0);
            cells << (figures.count == 0 ? QString()
                                         : tr("ICC %1, studies: %2\nBias %3, MAE %4\nLimits %5")
                                               .arg(icc, QString::number(figures.count), figureText(figures.bias, 1),
                                                    figureText(figures.meanAbsoluteError, 1), limitsText(figures)));
        }
    }
    matrix_->setColumnCount(static_cast<int>(names.size()));
    fillTable(*matrix_, rows);
    matrix_->setHorizontalHeaderLabels(names);
    matrix_->setVerticalHeaderLabels(names);
}

void Comparison::name(const std::vector<size_t>& pairs) {
    if (pairs.empty()) {
        const bool isOfArchive = !overview_->pairs.empty() && overview_->pairs.front().id;
        pointed_->setText(isOfArchive
                              ? tr("Point at a study to see its name, and click to open it. The open study is ringed.")
                              : tr("Point at a study to see its name."));
        return;
    }
    const ScorePair& pair = overview_->pairs.at(pairs.front());
    const QString more = pairs.size() > 1 ? tr(", and %1 more at this point").arg(pairs.size() - 1) : "";
    pointed_->setText(tr("%1: %2 and %3%4")
                          .arg(pair.study.c_str(), QString::number(pair.reference), QString::number(pair.other), more));
}

void Comparison::choose(const std::vector<size_t>& pairs) {
    constexpr size_t mostOffered = 25;
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    for (const size_t index : pairs | std::views::take(mostOffered)) {
        if (const ScorePair& pair = overview_->pairs.at(index); pair.id) {
            menu->addAction(menuText(pair.study.c_str()), this, [this, id = *pair.id] { emit studyChosen(id); });
        }
    }
    if (menu->actions().size() > 1) {
        menu->popup(QCursor::pos());
        return;
    }
    if (!menu->isEmpty()) {
        menu->actions().front()->trigger();
    }
    menu->deleteLater();
}

}  // namespace cathlens
