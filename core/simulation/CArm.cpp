#include "simulation/CArm.h"

#include "simulation/Curves.h"

namespace cathlens {
namespace {

/// DICOM PS3.3 C.8.7.5.1.2: the angles are the longitude and latitude of the detector, from the patient's front.
cv::Matx33d axesOf(const CArm& arm) {
    const double a = arm.primaryAngle * radiansPerDegree;
    const double b = arm.secondaryAngle * radiansPerDegree;
    // clang-format off
    return {std::cos(a),               std::sin(a),                0,
            std::sin(a) * std::sin(b), -std::cos(a) * std::sin(b), -std::cos(b),
            std::sin(a) * std::cos(b), -std::cos(a) * std::cos(b), std::sin(b)};
    // clang-format on
}

}  // namespace

Projection::Projection(const CArm& arm, int size) : arm_(arm), size_(size), axes_(axesOf(arm)) {}

Projection::Spot Projection::of(const cv::Vec3d& position) const {
    const cv::Vec3d seen = axes_ * (position - arm_.isocentre);
    const double scale = size_ / arm_.detectorWidth * arm_.sourceToDetector / (arm_.sourceToIsocentre + seen[2]);
    const double middle = (size_ - 1) / 2.0;
    return {{middle + seen[0] * scale, middle + seen[1] * scale}, scale};
}

}  // namespace cathlens
