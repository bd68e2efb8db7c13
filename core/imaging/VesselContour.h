#pragma once

#include <array>
#include <opencv2/core/types.hpp>
#include <vector>

namespace cathlens {

/// A measured stretch of vessel. Its figures follow from this alone, so a saved one never changes.
struct VesselContour {
    using Section = std::array<cv::Point2f, 2>;

    /// The two edges at each step along it, in pixels from the picture's top left corner.
    std::vector<Section> sections;
    /// The sections that count as healthy, in order: two, or one where the lesion leaves no room on one side.
    std::vector<size_t> references;

    [[nodiscard]] cv::Point2f centre(size_t section) const { return (sections[section][0] + sections[section][1]) / 2; }
    [[nodiscard]] size_t sectionNearest(cv::Point2f point) const;

    /// Bends that edge through the point, smoothly.
    void pullEdge(size_t side, cv::Point2f to);
    /// It stays on its own side of the other.
    void moveReference(size_t which, cv::Point2f to);

    bool operator==(const VesselContour&) const = default;
};

/// Lengths are in pixel heights, and each list has an entry for each section.
struct VesselFigures {
    std::vector<double> distances;
    std::vector<double> diameters;
    /// What the diameter would be without the lesion: interpolated between the references, and level beyond them.
    std::vector<double> references;
    /// The section that is narrowest for its reference.
    size_t tightest = 0;
    /// Where the lumen is back to 85% of its reference, on either side.
    size_t lesionStart = 0;
    size_t lesionEnd = 0;

    [[nodiscard]] double percentAt(size_t section) const;
    [[nodiscard]] double percent() const { return percentAt(tightest); }
    [[nodiscard]] double minimalDiameter() const { return diameters[tightest]; }
    [[nodiscard]] double referenceDiameter() const { return references[tightest]; }
    [[nodiscard]] double lesionLength() const { return distances[lesionEnd] - distances[lesionStart]; }
};

/// `pixelWidth` is a pixel's width over its height.
VesselFigures figuresOf(const VesselContour& contour, double pixelWidth = 1);

/// The mean of `values` around each reference, interpolated as for `VesselFigures::references`.
std::vector<double> healthyValues(const std::vector<double>& values, const std::vector<size_t>& references);

}  // namespace cathlens
