#pragma once

#include <span>

#include "decoding/Decoder.h"
#include "jobs/Progress.h"

namespace cathlens {

struct SkippedFile {
    std::filesystem::path file;
    std::string reason;
};

struct FoundStudies {
    std::vector<Study> studies;
    std::vector<SkippedFile> skipped;
};

/// Sorts files into studies. Folders are searched to any depth, and a DICOMDIR stands for the folder that holds it.
FoundStudies findStudies(std::span<const std::filesystem::path> paths, Decoder& decoder, const Progress& progress = {});

}  // namespace cathlens
