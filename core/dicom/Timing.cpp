#include "dicom/Timing.h"

#include <dcmtk/dcmdata/dcvrdt.h>
#include <dcmtk/dcmdata/dcvrtm.h>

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

std::vector<double> gapsOfEnhancedFrames(DcmItem& dataset, int frameCount) {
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

}  // namespace

std::vector<double> readFrameTimes(DcmItem& dataset, int frameCount) {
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

std::optional<double> readTimeOfDay(DcmItem& dataset, const DcmTagKey& tag) {
    OFTime time;
    const std::string text = textOf(dataset, tag);
    const bool isTime = DcmTime::getOFTimeFromString(text.c_str(), text.size(), time).good();
    return isTime ? std::optional(time.getTimeInSeconds(OFFalse)) : std::nullopt;
}

}  // namespace cathlens
