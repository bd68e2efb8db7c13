#pragma once

#include <opencv2/core/matx.hpp>

#include "statistics/Chance.h"

namespace cathlens {

/// A place on the ventricles, as {longitude, latitude, radius}. Longitude is in degrees from the anterior groove, with
/// the left ventricle's side at 90. Latitude is 0 in the atrioventricular groove and 90 at the apex. The radius is 1 on
/// the surface.
using HeartPlace = cv::Vec3d;

/// The shape, lie and beat of one heart. Positions are millimetres from the middle of its base, along DICOM's axes: to
/// the patient's left, back and head.
class Heart {
public:
    explicit Heart(Chance& chance);

    /// At the end of diastole.
    [[nodiscard]] cv::Vec3d positionOf(const HeartPlace& place) const;
    /// Where a position has moved to when the ventricles are that far, from 0 to 1, into their contraction.
    [[nodiscard]] cv::Vec3d moved(const cv::Vec3d& position, double contraction) const;

    /// Times are in seconds from an R wave.
    [[nodiscard]] double contractionAt(double time) const;
    [[nodiscard]] double millivoltsAt(double time) const;
    [[nodiscard]] double secondsPerBeat() const { return secondsPerBeat_; }

private:
    cv::Vec3d towardsApex_;
    cv::Vec3d towardsAnteriorGroove_;
    cv::Vec3d towardsLateralWall_;
    double length_;
    double halfHeight_;
    double halfWidth_;
    double vigour_;
    double secondsPerBeat_;
};

}  // namespace cathlens
