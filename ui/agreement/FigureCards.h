#pragma once

#include "common/Widgets.h"
#include "statistics/AgreementReport.h"

namespace cathlens {

/// Two raters' figures, each over its 95% confidence interval.
class FigureCards : public QWidget {
    Q_OBJECT

public:
    FigureCards();

    void present(const ComparedPair& compared);

private:
    std::vector<std::pair<QLabel*, QLabel*>> cards_;
};

}  // namespace cathlens
