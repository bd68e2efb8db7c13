#pragma once

#include <opencv2/core/mat.hpp>

#include "imaging/Study.h"

// Runs as CardioSyntax stores them: NumPy arrays of uint8, frames × rows × columns, with no timing.
namespace cathlens {

/// Throws InputError with the bare reason for any other array. One that is cut short has `damage`.
Run describeNpy(const std::filesystem::path& file);

cv::Mat1b readNpyFrame(const Run& run, int index);

void writeNpy(const std::filesystem::path& file, const std::vector<cv::Mat1b>& frames);

}  // namespace cathlens
