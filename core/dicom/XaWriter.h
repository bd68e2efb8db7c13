#pragma once

#include <opencv2/core/mat.hpp>

#include "imaging/Study.h"

namespace cathlens {

/// Lengths are in millimetres.
struct XaRecording {
    static constexpr int ecgSamplesPerSecond = 250;

    std::string uid;
    std::string seriesUid;
    int number = 0;
    /// HHMMSS
    std::string time;
    std::vector<cv::Mat1b> frames;
    double frameTimeMs = 0;
    double primaryAngle = 0;
    double secondaryAngle = 0;
    double sourceToIsocentre = 0;
    double sourceToDetector = 0;
    double detectorPixel = 0;
    std::vector<std::uint16_t> ecg;
    /// From 0.
    std::vector<int> rWaveFrames;
};

/// An uncompressed X-Ray Angiographic image, marked as synthetic. Throws InputError when it cannot be written.
void writeSimulatedXa(const std::filesystem::path& file, const Study& study, const XaRecording& run);

}  // namespace cathlens
