#pragma once

#include <cmath>
#include <numbers>

namespace cathlens {

struct Pace {
    double learningRate = 0;
    /// Adam's first beta.
    double momentum = 0;
};

/// PyTorch's OneCycleLR with its defaults. The rate climbs from a 25th of its peak over 30% of the steps and then falls
/// to almost nothing, while the momentum does the opposite.
inline Pace oneCycle(int step, int steps, double peakRate) {
    const double turn = 0.3 * steps - 1;
    const bool climbing = step < turn;
    const double done = climbing ? step / turn : (step - turn) / (steps - 1 - turn);
    const double height = (1 + (climbing ? -1 : 1) * std::cos(std::numbers::pi * done)) / 2;
    return {std::lerp(climbing ? peakRate / 25 : peakRate / 25e4, peakRate, height), std::lerp(0.95, 0.85, height)};
}

}  // namespace cathlens
