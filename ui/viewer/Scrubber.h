#pragma once

#include <QSlider>

#include "analysis/Findings.h"

namespace cathlens {

/// A run's timeline, with each frame's quality as a curve and a diamond on the key frame.
class Scrubber : public QSlider {
public:
    Scrubber();

    /// Null for a run that has not been analysed.
    void present(const RunFindings* findings);

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;

private:
    [[nodiscard]] QRectF track() const;

    std::vector<double> quality_;
    std::optional<int> keyFrame_;
};

}  // namespace cathlens
