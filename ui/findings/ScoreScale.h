#pragma once

#include <QWidget>

#include "analysis/Findings.h"

namespace cathlens {

/// A predicted total among the three bands, with the spread of an ensemble's folds.
class ScoreScale : public QWidget {
public:
    ScoreScale();

    /// Hides it when there is no total.
    void present(const Regression& regression);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    Points total_;
    std::pair<Points, Points> spread_;
};

}  // namespace cathlens
