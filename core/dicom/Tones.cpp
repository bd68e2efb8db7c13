#include "dicom/Tones.h"

#include <algorithm>
#include <numeric>
#include <span>

#include "dicom/Attributes.h"
#include "language/Translation.h"

namespace cathlens {
namespace {

bool applyVoiTable(DcmItem& table, const StoredFrames& frames, std::vector<ushort>& brightness) {
    const auto descriptor = numbersOf(table, DCM_LUTDescriptor);
    const Uint16* data = nullptr;
    unsigned long length = 0;
    if (descriptor.size() != 3 || table.findAndGetUint16Array(DCM_LUTData, data, &length).bad() || length < 2) {
        return false;
    }
    // Scaled by the entries themselves, because the descriptor's bit depth is often wrong.
    const std::span entries(data, length);
    const double peak = std::max<Uint16>(1, std::ranges::max(entries));
    for (ushort& value : brightness) {
        const double entry = std::clamp(value - frames.shift() - descriptor[1], 0.0, static_cast<double>(length - 1));
        value = cv::saturate_cast<ushort>(entries[static_cast<size_t>(entry)] / peak * frames.highestValue());
    }
    return true;
}

/// A palette's colours as grey.
void applyPalette(DcmItem& dataset, const StoredFrames& frames, std::vector<ushort>& brightness) {
    const auto descriptor = numbersOf(dataset, DCM_RedPaletteColorLookupTableDescriptor);
    std::vector<double> greys(brightness.size());
    for (const auto& [tag, share] :
         {std::pair{DCM_RedPaletteColorLookupTableData, 0.299}, std::pair{DCM_GreenPaletteColorLookupTableData, 0.587},
          std::pair{DCM_BluePaletteColorLookupTableData, 0.114}}) {
        const Uint16* words = nullptr;
        unsigned long length = 0;
        if (descriptor.size() != 3 || dataset.findAndGetUint16Array(tag, words, &length).bad() || length < 2) {
            throw InputError(translated("its colour palette is missing or segmented"));
        }
        const bool inBytes = descriptor[0] == 2.0 * static_cast<double>(length);
        const double last = (inBytes ? descriptor[0] : static_cast<double>(length)) - 1;
        for (size_t value = 0; value < greys.size(); ++value) {
            const auto entry = static_cast<size_t>(std::clamp(static_cast<double>(value) - descriptor[1], 0.0, last));
            greys[value] += share * (inBytes ? reinterpret_cast<const Uint8*>(words)[entry] : words[entry]);
        }
    }
    const double peak = std::max(1.0, std::ranges::max(greys));
    std::ranges::transform(greys, brightness.begin(),
                           [&](double grey) { return cv::saturate_cast<ushort>(grey / peak * frames.highestValue()); });
}

std::optional<GreyWindow> readWindow(DcmItem& dataset, DcmItem& voi, const StoredFrames& frames) {
    const auto centre = numberOf(voi, DCM_WindowCenter);
    const auto width = numberOf(voi, DCM_WindowWidth);
    if (!centre || !width || *width <= 1) {
        return std::nullopt;
    }
    const double slope = positiveNumberOf(dataset, DCM_RescaleSlope).value_or(1);
    const double intercept = numberOf(dataset, DCM_RescaleIntercept).value_or(0);
    const auto stored = [&](double value) { return (value - intercept) / slope + frames.shift(); };
    const GreyWindow window{stored(*centre - *width / 2), stored(*centre + *width / 2 - 1)};
    return window.white > 0 && window.black < frames.highestValue() ? std::optional(window) : std::nullopt;
}

}  // namespace

Tones readTones(DcmItem& dataset, const StoredFrames& frames) {
    const double highest = frames.highestValue();
    Tones tones{.brightness = std::vector<ushort>(static_cast<size_t>(frames.highestValue()) + 1)};
    std::iota(tones.brightness.begin(), tones.brightness.end(), 0);
    if (textOf(dataset, DCM_PhotometricInterpretation) == "PALETTE COLOR") {
        applyPalette(dataset, frames, tones.brightness);
        return tones;
    }

    DcmItem& voi = functionalGroup(dataset, DCM_FrameVOILUTSequence);
    DcmItem* table = itemOf(voi, DCM_VOILUTSequence);
    const bool hasTable = table != nullptr && applyVoiTable(*table, frames, tones.brightness);
    tones.window = hasTable ? GreyWindow{0, highest} : readWindow(dataset, voi, frames);

    // Presentation LUT Shape INVERSE only restates MONOCHROME1, so it is not applied as well.
    if (textOf(dataset, DCM_PhotometricInterpretation) == "MONOCHROME1") {
        for (ushort& value : tones.brightness) {
            value = static_cast<ushort>(frames.highestValue() - value);
        }
        if (tones.window) {
            tones.window = {highest - tones.window->white, highest - tones.window->black};
        }
    }
    return tones;
}

}  // namespace cathlens
