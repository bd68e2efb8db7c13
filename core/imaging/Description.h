#pragma once

#include "imaging/Study.h"
#include "language/Translation.h"

namespace cathlens {

/// The reasons for skipping a file that is sound, but no image: a disc's viewer, say, or a report.
inline constexpr std::string_view foreignFile = translatable("not a DICOM file, video clip, .npy array or ZIP archive");
inline constexpr std::string_view dicomWithoutImage = translatable("a DICOM file that holds no image");
inline constexpr std::string_view ownResult = translatable("a report or heat map by CathLens");

/// What tells whether a single DICOM frame is part of a run that was stored as one file per frame.
struct PlaceInSeries {
    std::string seriesUid;
    std::optional<int> acquisitionNumber;
    /// Seconds since midnight.
    std::optional<double> acquisitionTime;
    std::optional<double> contentTime;
    std::optional<double> frameIntervalMs;
};

/// What a file holds.
struct Description {
    /// With one run, or with none for a DICOMDIR or a ZIP archive.
    Study study;
    PlaceInSeries place;
    /// The names of a ZIP archive's files.
    std::vector<std::string> members;
};

}  // namespace cathlens
