#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace cathlens {

/// The stored values that are shown as black and as white.
struct GreyWindow {
    double black = 0;
    double white = 255;

    bool operator==(const GreyWindow&) const = default;
};

enum class Calibration : std::uint8_t { isocenter, detector, file };

struct Scale {
    double millimetresPerPixel = 0;
    Calibration source = Calibration::detector;
};

/// One cine loop, without its pixels.
struct Run {
    std::filesystem::path file;
    /// Tells this file from another that later takes its path, as when a disc is changed.
    std::string fileStamp;
    /// New each time a file is opened, so that neither frames nor failures are remembered from before.
    std::uint64_t handle = 0;
    /// Unique in its study, and the same wherever the file is copied.
    std::string id;
    std::string modality;
    int rows = 0;
    int columns = 0;
    int frameCount = 0;
    /// Frames hold values from 0, the darkest, to this.
    int brightestValue = 255;
    GreyWindow window;
    /// From the first frame. Empty when the file does not say.
    std::vector<double> frameTimesMs;
    /// Degrees. Positive is LAO, and cranial.
    std::optional<double> primaryAngle;
    std::optional<double> secondaryAngle;
    std::optional<Scale> scale;
    std::optional<int> ecgSamples;
    /// YYYYMMDD and HHMMSS, or empty.
    std::string date;
    std::string time;
    std::optional<int> seriesNumber;
    std::optional<int> instanceNumber;
};

/// The patient is part of a study's identity, because careless anonymisers give different patients one UID.
struct StudyIdentity {
    std::string uid;
    std::string patientId;
    /// Family^Given
    std::string patientName;

    auto operator<=>(const StudyIdentity&) const = default;
};

struct Study {
    StudyIdentity identity;
    /// YYYYMMDD, or empty.
    std::string date;
    std::string birthDate;
    std::string sex;
    bool simulated = false;
    /// In acquisition order.
    std::vector<Run> runs;
};

}  // namespace cathlens
