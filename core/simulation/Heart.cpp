#include "simulation/Heart.h"

#include <cmath>

#include "simulation/Curves.h"

namespace cathlens {
namespace {

cv::Vec3d drawAxis(Chance& chance) {
    return cv::normalize(cv::Vec3d{chance.around(0.66, 0.07), chance.around(-0.6, 0.07), chance.around(-0.45, 0.07)});
}

cv::Vec3d drawUpright(const cv::Vec3d& axis, Chance& chance) {
    const cv::Vec3d up{chance.around(0, 0.08), chance.around(0, 0.08), 1};
    return cv::normalize(up - axis * up.dot(axis));
}

}  // namespace

Heart::Heart(Chance& chance)
    : towardsApex_(drawAxis(chance)),
      towardsAnteriorGroove_(drawUpright(towardsApex_, chance)),
      towardsLateralWall_(towardsAnteriorGroove_.cross(towardsApex_)),
      length_(chance.between(78, 98)),
      halfHeight_(chance.between(43, 52)),
      halfWidth_(chance.between(45, 54)),
      vigour_(chance.between(0.6, 1.1)),
      secondsPerBeat_(60 / chance.between(55, 92)) {}

cv::Vec3d Heart::positionOf(const HeartPlace& place) const {
    const double longitude = place[0] * radiansPerDegree;
    const double latitude = place[1] * radiansPerDegree;
    // The ventricles are widest a little below their base.
    const double girth = place[2] * std::cos(latitude) * (1 + 0.45 * std::sin(latitude));
    const double rightVentricleBulge = 1 - 0.12 * std::sin(longitude);
    return towardsLateralWall_ * (girth * halfWidth_ * rightVentricleBulge * std::sin(longitude)) +
           towardsAnteriorGroove_ * (girth * halfHeight_ * std::cos(longitude)) +
           towardsApex_ * (length_ * std::sin(latitude));
}

cv::Vec3d Heart::moved(const cv::Vec3d& position, double contraction) const {
    const double along = position.dot(towardsApex_);
    const cv::Vec3d outwards = position - towardsApex_ * along;
    const double apical = along / length_;
    // The base descends towards a still apex, furthest on the right, while the walls close in and wring.
    const double descent = (11 - 0.1 * outwards.dot(towardsLateralWall_)) * (1 - apical);
    const cv::Vec3d systole =
        towardsApex_ * descent - outwards * 0.11 + towardsApex_.cross(outwards) * (0.05 - 0.17 * apical);
    return position + systole * (contraction * vigour_);
}

double Heart::contractionAt(double time) const {
    const double phase = std::fmod(time, secondsPerBeat_) / secondsPerBeat_;
    // Ejection, then rapid filling and the atrial kick.
    return smoothStep(phase / 0.38) - 0.8 * smoothStep((phase - 0.42) / 0.22) - 0.2 * smoothStep((phase - 0.82) / 0.16);
}

double Heart::millivoltsAt(double time) const {
    const auto wave = [&](double height, double fromR, double width) {
        return height * std::exp(-std::pow(std::remainder(time - fromR, secondsPerBeat_) / width, 2));
    };
    const double p = wave(0.14, -0.16, 0.035);
    const double qrs = wave(-0.1, -0.03, 0.012) + wave(1.1, 0, 0.015) + wave(-0.22, 0.032, 0.013);
    return p + qrs + wave(0.28, 0.28 * std::sqrt(secondsPerBeat_), 0.06);
}

}  // namespace cathlens
