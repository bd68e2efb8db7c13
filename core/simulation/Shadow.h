#pragma once

#include <opencv2/core/mat.hpp>
#include <span>

#include "simulation/CArm.h"

namespace cathlens {

/// The line integral of attenuation along each ray. Lengths are in millimetres, and attenuations per millimetre.
class Shadow {
public:
    explicit Shadow(const Projection& projection);

    /// A short piece of a tube. Its volume is spread over a disc, so a row of them adds up to a cylinder's profile, and
    /// a tube that points at the detector is as dark as it is long.
    void addSlice(const cv::Vec3d& centre, double diameter, double length, double attenuation);
    void addTube(std::span<const cv::Vec3d> path, double diameter, double attenuation);
    void addBall(const cv::Vec3d& centre, double radius, double attenuation);
    /// The convex outline of the corners, evenly dark.
    void addBlock(std::span<const cv::Vec3d> corners, double integral);

    [[nodiscard]] const cv::Mat1f& integrals() const { return integrals_; }

private:
    Projection projection_;
    cv::Mat1f integrals_;
};

}  // namespace cathlens
