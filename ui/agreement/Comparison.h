#pragma once

#include "agreement/ChartView.h"
#include "agreement/FigureCards.h"
#include "plots/AgreementOverview.h"

namespace cathlens {

/// The figures, charts and tables for one pair of raters.
class Comparison : public QWidget {
    Q_OBJECT

public:
    Comparison();

    /// `openStudy` is highlighted.
    void present(std::shared_ptr<const AgreementOverview> overview, std::optional<std::int64_t> openStudy);

signals:
    void studyChosen(std::int64_t study);
    void ratersChosen(size_t reference, size_t other);

private:
    ChartView* newChartOfPairs(const QString& objectName, const QString& purpose);
    QWidget* newPlots();
    QWidget* newBands();
    void name(const std::vector<size_t>& pairs);
    void choose(const std::vector<size_t>& pairs);
    void presentPlots(std::optional<std::int64_t> openStudy);
    void presentBands();
    void presentMatrix();

    std::shared_ptr<const AgreementOverview> overview_;
    FigureCards* cards_ = new FigureCards;
    QLabel* differenceCaption_ = newParagraph("note", {}, "differenceCaption");
    QLabel* scatterCaption_ = newParagraph("note");
    QLabel* violinCaption_ = newParagraph("note");
    QLabel* confusionCaption_ = newParagraph("note");
    QLabel* pointed_ = newLabel("", {}, "pointed");
    ChartView* blandAltman_;
    ChartView* scatter_;
    ChartView* violins_;
    QTableWidget* withinBands_;
    QTableWidget* confusion_;
    QTableWidget* matrix_;
};

}  // namespace cathlens
