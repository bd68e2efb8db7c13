#pragma once

#include <opencv2/core.hpp>
#include <optional>

// Edits the arteries of a real frame. ARCADE has neither healthy frames nor empty ones, so without these a network
// learns where stenoses usually are, and not what they look like.
namespace cathlens {

struct PaintedStretch {
    /// The lumen that is left along the stretch.
    cv::Mat1b lumen;
    /// The stretch and the background around it.
    cv::Mat1b surroundings;
};

/// Narrows an unbranched stretch by `severity` (0 to 1) of its diameter, in both the picture and the categories.
/// Absent when no such stretch turned up.
std::optional<PaintedStretch> paintNarrowing(cv::Mat1b& picture, cv::Mat1b& categories, double severity,
                                             cv::RNG& random);

/// Takes the contrast out of the outlined arteries and their neighbourhood.
void paintOutContrast(cv::Mat1b& picture, cv::Mat1b& categories);

}  // namespace cathlens
