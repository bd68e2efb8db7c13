#pragma once

#include <filesystem>
#include <opencv2/core/mat.hpp>

namespace cathlens {

/// A PNG or JPEG as 8-bit grey. Throws InputError.
cv::Mat1b readPicture(const std::filesystem::path& file);

void writePng(const std::filesystem::path& file, const cv::Mat1b& picture);

}  // namespace cathlens
