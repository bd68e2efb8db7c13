#include "dicom/Header.h"

#include <dcmtk/dcmdata/dcspchrs.h>
#include <dcmtk/dcmdata/dcvrdt.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "dicom/Attributes.h"

namespace cathlens {
namespace {

/// From the gap before each frame; the first is ignored. Empty unless the clock runs forward.
std::vector<double> timesFromGaps(std::vector<double> gaps, int frameCount) {
    if (std::ssize(gaps) < frameCount) {
        return {};
    }
    gaps.resize(static_cast<size_t>(frameCount));
    gaps.front() = 0;
    std::partial_sum(gaps.begin(), gaps.end(), gaps.begin());
    const bool advances = std::ranges::is_sorted(gaps) && gaps.back() >= frameCount - 1 && gaps.back() < 1e9;
    return advances ? gaps : std::vector<double>{};
}

std::vector<double> gapsOfEnhancedFrames(DcmDataset& dataset, int frameCount) {
    std::vector<double> secondsOfDay;
    for (int frame = 0; frame < frameCount; ++frame) {
        OFDateTime moment;
        const auto text =
            textOf(functionalGroup(dataset, DCM_FrameContentSequence, frame), DCM_FrameAcquisitionDateTime);
        if (DcmDateTime::getOFDateTimeFromString(text.c_str(), text.size(), moment).bad()) {
            return {};
        }
        secondsOfDay.push_back(moment.getTime().getTimeInSeconds());
    }
    std::vector<double> gaps(secondsOfDay.size());
    std::adjacent_difference(secondsOfDay.begin(), secondsOfDay.end(), gaps.begin(), [](double later, double earlier) {
        return 1000 * std::remainder(later - earlier, 24 * 60 * 60);  // A run may cross midnight.
    });
    return gaps;
}

std::vector<double> readFrameTimes(DcmDataset& dataset, int frameCount) {
    const auto constant = [&](std::optional<double> gap) {
        return std::vector<double>(gap ? static_cast<size_t>(frameCount) : 0, gap.value_or(0));
    };
    const auto fromRate = [&](const DcmTagKey& tag) {
        const auto rate = positiveNumberOf(dataset, tag);
        return constant(rate ? std::optional(1000 / *rate) : std::nullopt);
    };
    std::vector candidates{constant(positiveNumberOf(dataset, DCM_FrameTime)), numbersOf(dataset, DCM_FrameTimeVector),
                           gapsOfEnhancedFrames(dataset, frameCount), fromRate(DCM_CineRate),
                           fromRate(DCM_RecommendedDisplayFrameRate)};
    if (textOf(dataset, DCM_FrameIncrementPointer).starts_with("(0018,1065)")) {
        std::swap(candidates[0], candidates[1]);
    }
    for (const auto& gaps : candidates) {
        if (auto times = timesFromGaps(gaps, frameCount); !times.empty()) {
            return times;
        }
    }
    return {};
}

std::optional<Scale> readScale(DcmDataset& dataset) {
    const auto atDetector =
        positiveNumberOf(functionalGroup(dataset, DCM_FramePixelDataPropertiesSequence), DCM_ImagerPixelSpacing);
    // A Pixel Spacing that merely repeats the detector's is no calibration.
    if (const auto calibrated = positiveNumberOf(dataset, DCM_PixelSpacing); calibrated && calibrated != atDetector) {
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

std::optional<int> readEcgSamples(DcmDataset& dataset) {
    for (Uint16 curve = 0x5000; curve <= 0x501E; curve += 2) {
        if (textOf(dataset, {curve, 0x0020}) == "ECG") {
            return integerOf(dataset, {curve, 0x0010});
        }
    }
    return std::nullopt;
}

std::optional<double> readAngle(DcmDataset& dataset, const DcmTagKey& tag) {
    const auto degrees = numberOf(functionalGroup(dataset, DCM_PositionerPositionSequence), tag);
    return degrees && std::abs(*degrees) <= 360 ? degrees : std::nullopt;
}

void readClock(DcmDataset& dataset, Run& run) {
    for (const auto& [date, time] :
         {std::pair{DCM_AcquisitionDate, DCM_AcquisitionTime}, std::pair{DCM_ContentDate, DCM_ContentTime}}) {
        if (run.time.empty()) {
            run.date = textOf(dataset, date);
            run.time = textOf(dataset, time);
        }
    }
}

}  // namespace

Study readStudyHeader(DcmDataset& dataset) {
    // Element by element, so that one badly encoded comment elsewhere cannot spoil the name.
    DcmSpecificCharacterSet converter;
    const bool convertible = converter.selectCharacterSet(dataset).good();
    const auto decoded = [&](const DcmTagKey& tag) {
        DcmElement* element = nullptr;
        if (convertible && dataset.findAndGetElement(tag, element).good()) {
            element->convertCharacterSet(converter);
        }
        return textOf(dataset, tag);
    };
    return {.identity = {.uid = textOf(dataset, DCM_StudyInstanceUID),
                         .patientId = decoded(DCM_PatientID),
                         .patientName = decoded(DCM_PatientName)},
            .date = textOf(dataset, DCM_StudyDate),
            .birthDate = textOf(dataset, DCM_PatientBirthDate),
            .sex = textOf(dataset, DCM_PatientSex),
            .simulated = textOf(dataset, DCM_SyntheticData) == "YES"};
}

Run readRunHeader(DcmDataset& dataset, int frameCount) {
    Run run{.id = textOf(dataset, DCM_SOPInstanceUID),
            .modality = textOf(dataset, DCM_Modality),
            .frameCount = frameCount,
            .frameTimesMs = readFrameTimes(dataset, frameCount),
            .primaryAngle = readAngle(dataset, DCM_PositionerPrimaryAngle),
            .secondaryAngle = readAngle(dataset, DCM_PositionerSecondaryAngle),
            .scale = readScale(dataset),
            .ecgSamples = readEcgSamples(dataset),
            .seriesNumber = integerOf(dataset, DCM_SeriesNumber),
            .instanceNumber = integerOf(dataset, DCM_InstanceNumber)};
    readClock(dataset, run);
    return run;
}

}  // namespace cathlens
