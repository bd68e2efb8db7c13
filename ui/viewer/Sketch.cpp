#include "viewer/Sketch.h"

namespace cathlens {
namespace {

bool isCatheter(const Measurement& measurement) {
    return measurement.kind == Measurement::Kind::catheter;
}

}  // namespace

void Sketch::press(cv::Point2d at, double reach, Measurement blank) {
    if (held_ && measurements_.back().frame != blank.frame) {
        abandon();
    }
    if (!held_ && !takeHold(at, reach, blank.frame)) {
        blank.points = {at, at};
        measurements_.push_back(std::move(blank));
        held_ = {1, /*isNew=*/true};
    }
    emit changed();
}

bool Sketch::takeHold(cv::Point2d at, double reach, int frame) {
    // The nearest, since a catheter's two ends are close.
    auto nearest = measurements_.end();
    for (auto next = measurements_.begin(); next != measurements_.end(); ++next) {
        for (size_t point = 0; next->frame == frame && point < next->points.size(); ++point) {
            if (const double distance = cv::norm(next->points[point] - at); distance <= reach) {
                reach = distance;
                nearest = next;
                held_ = {point, /*isNew=*/false};
            }
        }
    }
    if (nearest != measurements_.end()) {
        std::rotate(nearest, nearest + 1, measurements_.end());
    }
    return held_.has_value();
}

void Sketch::move(cv::Point2d to) {
    if (held_) {
        measurements_.back().points.at(held_->point) = to;
        emit changed();
    }
}

void Sketch::release(cv::Point2d at, double reach) {
    if (held_ && held_->isNew) {
        fixPoint(at, reach);
    } else {
        held_.reset();
    }
    emit changed();
}

void Sketch::fixPoint(cv::Point2d at, double reach) {
    Measurement& measurement = measurements_.back();
    auto& points = measurement.points;
    points.back() = at;
    if (cv::norm(at - points[points.size() - 2]) < reach / 2) {
        return;  // That click placed the point before.
    }
    if (measurement.kind == Measurement::Kind::angle && points.size() == 2) {
        points.push_back(at);
        held_ = {2, /*isNew=*/true};
        return;
    }
    held_.reset();
    if (isCatheter(measurement)) {
        // A run has one scale.
        const auto last = measurements_.end() - 1;
        measurements_.erase(std::remove_if(measurements_.begin(), last, isCatheter), last);
    }
}

void Sketch::abandon() {
    if (const auto held = std::exchange(held_, std::nullopt); held && held->isNew) {
        measurements_.pop_back();
        emit changed();
    }
}

void Sketch::removeLastOn(int frame) {
    held_.reset();
    const auto last = std::ranges::find(measurements_.rbegin(), measurements_.rend(), frame, &Measurement::frame);
    if (last != measurements_.rend()) {
        measurements_.erase(std::next(last).base());
        emit changed();
    }
}

void Sketch::setFrench(int french) {
    for (Measurement& measurement : measurements_) {
        measurement.french = french;
    }
    emit changed();
}

}  // namespace cathlens
