#pragma once

#include "agreement/ChartView.h"
#include "common/Widgets.h"

namespace cathlens {

/// The figures and the two charts for one pair of raters.
class Comparison : public QWidget {
    Q_OBJECT

public:
    Comparison();

    void present(const QString& reference, const QString& other, std::span<const ScorePair> pairs, bool bothHaveBands);

private:
    QList<QLabel*> figures_;
    QLabel* differenceCaption_ = newParagraph("note", {}, "differenceCaption");
    QLabel* scatterCaption_ = newParagraph("note");
    ChartView* blandAltman_ = new ChartView(blandAltmanChart);
    ChartView* scatter_ = new ChartView(scatterChart);
};

}  // namespace cathlens
