#include "simulation/Curves.h"

#include <cmath>

namespace cathlens {

double smoothStep(double x) {
    const double t = std::clamp(x, 0.0, 1.0);
    return t * t * (3 - 2 * t);
}

std::vector<cv::Vec3d> curveThrough(const std::vector<cv::Vec3d>& waypoints, int stepsBetween) {
    std::vector<cv::Vec3d> curve;
    for (size_t span = 0; span + 1 < waypoints.size(); ++span) {
        const cv::Vec3d& from = waypoints[span];
        const cv::Vec3d& to = waypoints[span + 1];
        const cv::Vec3d leaving = span == 0 ? to - from : (to - waypoints[span - 1]) / 2;
        const cv::Vec3d arriving = span + 2 == waypoints.size() ? to - from : (waypoints[span + 2] - from) / 2;
        for (int step = 0; step < stepsBetween; ++step) {
            const double t = static_cast<double>(step) / stepsBetween;
            curve.push_back(from + (to - from) * smoothStep(t) + leaving * (t * (1 - t) * (1 - t)) -
                            arriving * (t * t * (1 - t)));
        }
    }
    curve.push_back(waypoints.back());
    return curve;
}

Undulation::Undulation(double typicalWavelength, Chance& chance) {
    for (Wave& wave : waves_) {
        wave = {2 * std::numbers::pi / (typicalWavelength * std::exp(chance.between(-0.6, 0.6))),
                chance.between(0, 2 * std::numbers::pi)};
    }
}

double Undulation::operator()(double position) const {
    double sum = 0;
    for (const Wave& wave : waves_) {
        sum += std::sin(wave.frequency * position + wave.phase);
    }
    return sum / static_cast<double>(waves_.size());
}

}  // namespace cathlens
