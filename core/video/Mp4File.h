#pragma once

#include <functional>
#include <opencv2/core/mat.hpp>

#include "imaging/Timeline.h"

namespace cathlens {

/// Writes H.264 in which each frame lasts as long as the timeline says. `pictureOf` gives 8-bit grey or RGB, always of
/// one size; an odd side gains a line. If it throws, or the file cannot be written, whatever was at `file` stays.
void writeMp4(const std::filesystem::path& file, const Timeline& timeline,
              const std::function<cv::Mat(int)>& pictureOf);

}  // namespace cathlens
