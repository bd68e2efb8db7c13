#pragma once

#include <QObject>

#include "imaging/Measurement.h"

namespace cathlens {

/// A run's measurements, and the drawing and moving of their parts. A point is placed by a drag or by a click.
/// Positions are in the picture's pixels, and `reach` is how near counts as the same place.
class Sketch : public QObject {
    Q_OBJECT

public:
    /// Finds the vessel between two points of the frame.
    using Tracer = std::function<std::optional<VesselContour>(cv::Point2d, cv::Point2d)>;

    /// The last touched comes last.
    [[nodiscard]] const std::vector<Measurement>& measurements() const { return measurements_; }
    /// Whether a part is following the pointer.
    [[nodiscard]] bool isBusy() const { return held_.has_value(); }

    /// Fixes the point that is being placed, takes hold of a part that is there, or else begins `blank`.
    void press(cv::Point2d at, double reach, Measurement blank);
    void move(cv::Point2d to);
    void release(cv::Point2d at, double reach, const Tracer& trace);
    /// Drops a measurement that is not finished, or puts back one that is being changed.
    void abandon();

    /// Unless one with its points is on that frame already.
    void add(Measurement measurement);
    void removeLastOn(int frame);
    void setFrench(int french);

    // Neither asks for anything to be saved.
    void addSaved(const std::vector<Measurement>& saved);
    void forgetAll();

signals:
    void changed();
    void finished(const Measurement& measurement);
    void removed(const std::string& id);
    void vesselNotFound();

private:
    enum class Part : std::uint8_t { point, reference, edge };

    /// Of the last measurement.
    struct Held {
        Part part;
        size_t index;
        /// Absent for a new one.
        std::optional<Measurement> before;
    };

    void takeHold(cv::Point2d at, double reach, const Measurement& blank);
    /// False while the measurement needs another.
    bool fixPoint(cv::Point2d at, double reach);
    void finish();

    std::vector<Measurement> measurements_;
    std::optional<Held> held_;
};

}  // namespace cathlens
