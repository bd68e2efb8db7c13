#pragma once

#include <opencv2/core/types.hpp>

namespace cathlens {

/// Lengths are in millimetres.
struct CArm {
    /// Degrees. Positive is LAO, and cranial.
    double primaryAngle = 0;
    double secondaryAngle = 0;
    cv::Vec3d isocentre;
    double sourceToIsocentre = 750;
    double sourceToDetector = 1050;
    double detectorWidth = 185;

    [[nodiscard]] double fieldAtIsocentre() const { return detectorWidth * sourceToIsocentre / sourceToDetector; }
};

/// Cone-beam projection onto a square detector, as it is shown: head up, and the patient's left on the right.
class Projection {
public:
    struct Spot {
        cv::Point2d pixel;
        double pixelsPerMillimetre = 0;
    };

    Projection(const CArm& arm, int size);

    [[nodiscard]] Spot of(const cv::Vec3d& position) const;
    [[nodiscard]] int size() const { return size_; }

private:
    CArm arm_;
    int size_;
    /// Its rows point right, down, and from the source to the detector.
    cv::Matx33d axes_;
};

}  // namespace cathlens
