#include "simulation/ArteryBuilder.h"

#include <cmath>
#include <opencv2/core.hpp>

#include "simulation/Curves.h"

namespace cathlens {
namespace {

std::vector<LumenPoint> evenlySpaced(const std::vector<LumenPoint>& path) {
    std::vector<LumenPoint> points{path.front()};
    for (const LumenPoint& next : path) {
        while (cv::norm(next.position - points.back().position) >= LumenPoint::spacing) {
            const LumenPoint last = points.back();
            const double share = LumenPoint::spacing / cv::norm(next.position - last.position);
            points.push_back({.place = last.place + (next.place - last.place) * share,
                              .position = last.position + (next.position - last.position) * share});
        }
    }
    return points;
}

/// Bends grow from nothing at the origin, and thin vessels bend more often than wide ones.
void wind(std::vector<LumenPoint>& points, double diameter, double tortuosity, Chance& chance) {
    const double wavelength = 8 + 9 * diameter;
    const Undulation x(wavelength, chance);
    const Undulation y(wavelength, chance);
    const Undulation z(wavelength, chance);
    const double length = static_cast<double>(points.size()) * LumenPoint::spacing;
    double along = 0;
    for (LumenPoint& point : points) {
        const double distal = along / length;
        const double amplitude =
            tortuosity * std::min(wavelength, 27.0) * (0.05 + 0.045 * distal) * smoothStep(along / 12);
        const double phase = along * (1 + 0.35 * distal);
        point.position += cv::Vec3d(x(phase), y(phase), z(phase)) * amplitude;
        along += LumenPoint::spacing;
    }
}

}  // namespace

ArteryBuilder::ArteryBuilder(const Heart& heart, Habit habit, Chance& chance)
    : heart_(heart), habit_(habit), chance_(chance) {}

size_t ArteryBuilder::addTrunk(const VesselPlan& plan) {
    std::vector<HeartPlace> course = plan.waypoints;
    for (HeartPlace& place : course) {
        place += HeartPlace{chance_.around(0, 2), chance_.around(0, 1.2), chance_.around(0, 0.03)};
    }
    return add(std::nullopt, course, plan);
}

size_t ArteryBuilder::addBranch(size_t parent, double at, const VesselPlan& plan) {
    const Fork origin{parent, pointAt(parent, at)};
    const HeartPlace start = artery_[parent].points[origin.point].place;
    std::vector<HeartPlace> course{start};
    for (const HeartPlace& step : plan.waypoints) {
        const double play = std::min(3.0, 0.15 * cv::norm(step));
        course.push_back(start + step +
                         HeartPlace{chance_.around(0, play), chance_.around(0, play / 2), chance_.around(0, 0.02)});
    }
    return add(origin, course, plan);
}

void ArteryBuilder::nameFrom(size_t vessel, double from, Segment segment) {
    auto& points = artery_[vessel].points;
    for (size_t index = pointAt(vessel, from) + 1; index < points.size(); ++index) {
        points[index].segment = segment;
    }
}

Artery ArteryBuilder::finish() {
    // Twigs are appended as this runs, and get twigs of their own.
    for (size_t vessel = 0; vessel < artery_.size(); ++vessel) {
        addTwigs(vessel);
    }
    return std::move(artery_);
}

size_t ArteryBuilder::add(std::optional<Fork> origin, const std::vector<HeartPlace>& course, const VesselPlan& plan) {
    const LumenPoint start = origin ? artery_[origin->vessel].points[origin->point]
                                    : LumenPoint{.position = heart_.positionOf(course.front()), .healthyDiameter = 9};
    const cv::Vec3d offSurface = start.position - heart_.positionOf(course.front());
    std::vector<LumenPoint> points;
    for (const HeartPlace& place : curveThrough(course, 12)) {
        points.push_back({.place = place, .position = heart_.positionOf(place) + offSurface});
    }
    points = evenlySpaced(points);
    wind(points, plan.firstDiameter, habit_.tortuosity, chance_);
    points = evenlySpaced(points);

    const double first =
        std::min(plan.firstDiameter * habit_.calibre * chance_.between(0.9, 1.1), 0.95 * start.healthyDiameter);
    const double last = std::min(first, plan.lastDiameter * habit_.calibre);
    for (size_t index = 0; index < points.size(); ++index) {
        LumenPoint& point = points[index];
        const double distal = static_cast<double>(index) / static_cast<double>(points.size());
        point.fromOstium = start.fromOstium + static_cast<double>(index) * LumenPoint::spacing;
        point.diameter = point.healthyDiameter = std::lerp(first, last, std::pow(distal, 1.3));
        point.segment = plan.segment;
    }
    artery_.push_back({origin, std::move(points)});
    return artery_.size() - 1;
}

void ArteryBuilder::addTwigs(size_t parent) {
    const size_t count = artery_[parent].points.size();
    for (size_t index = 25 + chance_.below(30); index + 6 < count; index += 18 + chance_.below(50)) {
        const LumenPoint point = artery_[parent].points[index];
        if (point.healthyDiameter < 0.5 || point.healthyDiameter > 3) {
            continue;
        }
        const HeartPlace ahead = artery_[parent].points[index + 5].place - point.place;
        const double turn = (chance_.happens(0.5) ? 1 : -1) * chance_.between(0.5, 1.2);
        const double heading = std::atan2(ahead[1], ahead[0]) + turn;
        const double diameter = std::min(0.95, point.healthyDiameter * chance_.between(0.4, 0.7));
        const double reach = diameter * chance_.between(14, 30);
        const HeartPlace step{reach * std::cos(heading), 0.7 * reach * std::sin(heading), -chance_.between(0, 0.2)};
        addBranch(parent, static_cast<double>(index) / static_cast<double>(count),
                  {{step / 2, step + HeartPlace(0, 0.15 * reach, 0)}, diameter, 0.25});
    }
}

size_t ArteryBuilder::pointAt(size_t vessel, double share) const {
    return static_cast<size_t>(share * static_cast<double>(artery_[vessel].points.size() - 1));
}

}  // namespace cathlens
