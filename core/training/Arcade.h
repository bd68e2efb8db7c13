#pragma once

#include <filesystem>
#include <opencv2/core/mat.hpp>
#include <optional>
#include <vector>

#include "clinical/Segment.h"

namespace cathlens {

struct ArcadeFrame {
    cv::Mat1b picture;
    /// The category of every pixel; 0 where nothing was outlined.
    cv::Mat1b categories;
    std::vector<std::vector<cv::Point2f>> outlines;
    /// Follows from the segments' names, so frames of the stenosis half have none.
    std::optional<Side> side;
};

/// One split of one half, such as arcade/syntax/train: images/ beside annotations/ with one COCO file.
std::vector<ArcadeFrame> readArcadeSplit(const std::filesystem::path& folder);

}  // namespace cathlens
