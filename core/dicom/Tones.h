#pragma once

#include "dicom/StoredFrames.h"
#include "imaging/Study.h"

namespace cathlens {

/// How stored values become brightness. XA is shown without its Modality LUT, which leads back to X-ray intensity.
struct Tones {
    /// For each stored value: through any VOI LUT, and inverted for MONOCHROME1. It keeps the stored range.
    std::vector<ushort> brightness;
    /// In brightness. Absent when the file has no usable window or VOI LUT.
    std::optional<GreyWindow> window;
};

Tones readTones(DcmItem& dataset, const StoredFrames& frames);

}  // namespace cathlens
