#pragma once

#include <QObject>

#include "imaging/Measurement.h"

namespace cathlens {

/// A run's measurements, and the drawing and moving of their points. A point is placed by a drag or by a click.
/// Positions are in the picture's pixels, and `reach` is how near counts as the same place.
class Sketch : public QObject {
    Q_OBJECT

public:
    [[nodiscard]] const std::vector<Measurement>& measurements() const { return measurements_; }
    /// Whether a point is following the pointer.
    [[nodiscard]] bool isBusy() const { return held_.has_value(); }

    /// Fixes the point that is being placed, takes hold of one that is there, or else begins `blank`.
    void press(cv::Point2d at, double reach, Measurement blank);
    void move(cv::Point2d to);
    void release(cv::Point2d at, double reach);
    /// Drops a measurement that is not finished.
    void abandon();

    void removeLastOn(int frame);
    void setFrench(int french);

signals:
    void changed();

private:
    /// Of the last measurement.
    struct Held {
        size_t point;
        bool isNew;
    };

    bool takeHold(cv::Point2d at, double reach, int frame);
    void fixPoint(cv::Point2d at, double reach);

    /// The last touched comes last.
    std::vector<Measurement> measurements_;
    std::optional<Held> held_;
};

}  // namespace cathlens
