#include "dicom/Geometry.h"

#include <algorithm>
#include <cmath>

#include "dicom/Attributes.h"

namespace cathlens {
namespace {

std::optional<Scale> readScale(DcmItem& dataset) {
    const auto atDetector =
        positiveNumberOf(functionalGroup(dataset, DCM_FramePixelDataPropertiesSequence), DCM_ImagerPixelSpacing);
    // A Pixel Spacing that merely repeats the detector's is no calibration, nor is a converter's default of 1.
    if (const auto calibrated = positiveNumberOf(dataset, DCM_PixelSpacing);
        calibrated && *calibrated != 1 && (!atDetector || std::abs(*calibrated / *atDetector - 1) > 0.01)) {
        return Scale{*calibrated, Calibration::file};
    }
    if (!atDetector) {
        return std::nullopt;
    }
    DcmItem& geometry = functionalGroup(dataset, DCM_XRayGeometrySequence);
    const auto toDetector = positiveNumberOf(geometry, DCM_DistanceSourceToDetector);
    const auto toIsocenter =
        positiveNumberOf(geometry, &geometry == &dataset ? DCM_DistanceSourceToPatient : DCM_DistanceSourceToIsocenter);
    if (toDetector && toIsocenter && *toIsocenter < *toDetector) {
        return Scale{*atDetector * *toIsocenter / *toDetector, Calibration::isocenter};
    }
    return Scale{*atDetector, Calibration::detector};
}

/// Each of these gives a pixel's height and then its width.
double readPixelWidth(DcmItem& dataset) {
    for (const auto& sides :
         {numbersOf(dataset, DCM_PixelSpacing),
          numbersOf(functionalGroup(dataset, DCM_FramePixelDataPropertiesSequence), DCM_ImagerPixelSpacing),
          numbersOf(dataset, DCM_PixelAspectRatio)}) {
        if (sides.size() == 2 && sides[0] > 0 && sides[1] >= sides[0] / 4 && sides[1] <= sides[0] * 4) {
            return sides[1] / sides[0];
        }
    }
    return 1;
}

/// `increments` is the change from one frame to the next, or else each frame's offset from the first angle.
std::optional<double> readAngle(DcmItem& position, const DcmTagKey& tag, const std::vector<double>& increments,
                                int frame) {
    auto degrees = numberOf(position, tag);
    if (!degrees || (increments.size() > 1 && frame >= std::ssize(increments))) {
        return std::nullopt;
    }
    if (!increments.empty()) {
        *degrees += increments.size() == 1 ? frame * increments.front() : increments[static_cast<size_t>(frame)];
    }
    return std::abs(*degrees) <= 360 ? std::optional(std::remainder(*degrees, 360)) : std::nullopt;
}

std::vector<Angles> readProjections(DcmItem& dataset, int frameCount) {
    const bool standsStill = textOf(dataset, DCM_PositionerMotion) == "STATIC";
    const auto incrementsIn = [&](const DcmTagKey& tag) {
        return standsStill ? std::vector<double>{} : numbersOf(dataset, tag);
    };
    const auto primary = incrementsIn(DCM_PositionerPrimaryAngleIncrement);
    const auto secondary = incrementsIn(DCM_PositionerSecondaryAngleIncrement);
    std::vector<Angles> projections;
    for (int frame = 0; frame < frameCount; ++frame) {
        DcmItem& position = functionalGroup(dataset, DCM_PositionerPositionSequence, frame);
        projections.push_back({readAngle(position, DCM_PositionerPrimaryAngle, primary, frame),
                               readAngle(position, DCM_PositionerSecondaryAngle, secondary, frame)});
    }
    return projections;
}

void readPlane(DcmItem& dataset, Run& run) {
    // Enhanced XA has an attribute for it.
    const std::string type = textOf(dataset, DCM_ImageType) + '\\' + textOf(dataset, DCM_PlaneIdentification);
    if (type.find("PLANE A") != std::string::npos) {
        run.plane = Biplane::a;
    } else if (type.find("PLANE B") != std::string::npos) {
        run.plane = Biplane::b;
    }
    for (const DcmTagKey& sequence : {DCM_ReferencedImageSequence, DCM_ReferencedOtherPlaneSequence}) {
        for (int index = 0; index < 8 && itemOf(dataset, sequence, index); ++index) {
            run.referencedUids.push_back(textOf(*itemOf(dataset, sequence, index), DCM_ReferencedSOPInstanceUID));
        }
    }
}

}  // namespace

void readGeometry(DcmItem& dataset, Run& run) {
    const std::vector<Angles> projections = readProjections(dataset, run.frameCount);
    run.primaryAngle = projections.front().primary;
    run.secondaryAngle = projections.front().secondary;
    if (std::ranges::count(projections, projections.front()) < run.frameCount) {
        run.rotation = projections;
    }
    run.scale = readScale(dataset);
    run.pixelWidth = readPixelWidth(dataset);
    readPlane(dataset, run);
}

}  // namespace cathlens
