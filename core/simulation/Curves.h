#pragma once

#include <array>
#include <numbers>
#include <opencv2/core/matx.hpp>
#include <vector>

#include "statistics/Chance.h"

namespace cathlens {

inline constexpr double radiansPerDegree = std::numbers::pi / 180;

/// Rises smoothly from 0 at or below 0 to 1 at or above 1.
double smoothStep(double x);

/// A Catmull-Rom curve through the waypoints.
std::vector<cv::Vec3d> curveThrough(const std::vector<cv::Vec3d>& waypoints, int stepsBetween);

/// A smooth random function from -1 to 1.
class Undulation {
public:
    Undulation(double typicalWavelength, Chance& chance);

    double operator()(double position) const;

private:
    struct Wave {
        double frequency;
        double phase;
    };
    std::array<Wave, 3> waves_{};
};

}  // namespace cathlens
