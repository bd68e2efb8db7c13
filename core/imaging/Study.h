#pragma once

#include <array>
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

enum class Calibration : std::uint8_t { isocenter, detector, file, catheter };

struct Scale {
    /// Down a column.
    double millimetresPerPixel = 0;
    Calibration source = Calibration::detector;
};

/// Degrees. Positive is LAO, and cranial.
struct Angles {
    std::optional<double> primary;
    std::optional<double> secondary;

    bool operator==(const Angles&) const = default;
};

/// One lead, in the file's own units, starting with the run's first frame.
struct Ecg {
    std::vector<float> samples;
    double samplesPerSecond = 0;
};

enum class FileFormat : std::uint8_t { dicom, array, clip };

enum class Biplane : std::uint8_t { single, a, b };

struct FrameFile {
    std::filesystem::path file;
    std::string stamp;
};

/// One cine loop, without its pixels.
struct Run {
    /// A file in a ZIP archive is named as if the archive were a folder.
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
    std::optional<Ecg> ecg;
    /// YYYYMMDD and HHMMSS, or empty.
    std::string date;
    std::string time;
    std::optional<int> seriesNumber;
    std::optional<int> instanceNumber;

    FileFormat format = FileFormat::dicom;
    /// For a run stored as one file per frame. `file` is then the first.
    std::vector<FrameFile> frameFiles;
    /// What is wrong with a file whose whole frames still play. Empty for a sound one.
    std::string damage;
    /// A pixel's width over its height.
    double pixelWidth = 1;
    /// For each frame of a rotational run. Empty when the C-arm stands still.
    std::vector<Angles> rotation;
    /// From 0, in order, as the file marks them.
    std::vector<int> rWaveFrames;
    Biplane plane = Biplane::single;
    /// SOP Instance UIDs, among which is a biplane run's partner.
    std::vector<std::string> referencedUids;
    /// The outline, as x and y, of what the file's shutters leave open. Empty when they hide nothing.
    std::vector<std::array<int, 2>> opening;
    /// Cleared by a reader who wants the frames without the shutters' black.
    bool shuttered = true;
    bool hasBurnedInDetails = false;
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
