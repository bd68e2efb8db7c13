#pragma once

#include <QSlider>

#include "analysis/Findings.h"
#include "imaging/Loop.h"
#include "imaging/Measurement.h"

namespace cathlens {

/// A run's timeline, with each frame's quality as a curve a diamond on the key frame, a tick on each
/// frame with a measurement, and the loop range shaded.
class Scrubber : public QSlider {
    Q_OBJECT

public:
    Scrubber();

    /// `findings` is null for a run that has not been analysed.
    void present(const RunFindings* findings, std::optional<FrameRange> range,
                 std::span<const Measurement> measurements);

signals:
    /// By a drag with Shift.
    void rangeChosen(std::optional<FrameRange> range);

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;

private:
    [[nodiscard]] QRectF track() const;
    [[nodiscard]] int frameAt(const QMouseEvent& event) const;

    std::vector<double> quality_;
    std::optional<int> keyFrame_;
    std::optional<FrameRange> range_;
    std::vector<int> measuredFrames_;
    int pressedFrame_ = 0;
};

}  // namespace cathlens
