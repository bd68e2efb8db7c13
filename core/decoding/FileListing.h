#pragma once

#include <span>

#include "decoding/Decoder.h"
#include "jobs/Progress.h"
#include "language/Translation.h"

namespace cathlens {

/// A file that lies in a study's folder until all of it has come from the PACS.
inline constexpr const char* partialTransferMark = "PARTIAL.txt";

struct SkippedFile {
    static constexpr const char* copyOf = translatable("a copy of ");

    std::filesystem::path file;
    std::string reason;

    /// No picture is lost by it: it is a copy, say, or a disc's viewer, or a report.
    [[nodiscard]] bool isHarmless() const {
        return reason == foreignFile || reason == dicomWithoutImage || reason == ownResult ||
               reason.starts_with(translated(copyOf));
    }
};

struct FileListing {
    /// Each has one run.
    std::vector<Description> images;
    std::vector<SkippedFile> skipped;
};

/// Describes every file. Folders and ZIP archives are searched to any depth, and a DICOMDIR stands for the folder that
/// holds it.
FileListing listFiles(std::span<const std::filesystem::path> paths, Decoder& decoder, const Progress& progress);

}  // namespace cathlens
