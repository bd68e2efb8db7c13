#include "analysis/FrameLesions.h"

#include <algorithm>
#include <map>
#include <opencv2/imgproc.hpp>

#include "analysis/ArcadeCategories.h"
#include "imaging/LumenProfile.h"

namespace cathlens {
namespace {

// The SYNTAX definition of a lesion.
constexpr double leastPercent = 50;
constexpr double smallestVesselMm = 1.5;
constexpr double diametersBetweenLesions = 3;

/// Frames are measured at this size, so that lengths in pixels mean much the same on every machine.
constexpr double measuringSize = 512;
/// What a coronary frame typically spans at the heart, for files without a scale.
constexpr double typicalFieldMm = 130;
constexpr float leastStenosisProbability = 0.5F;

FrameAnatomy resizedBy(double factor, const FrameAnatomy& anatomy) {
    const cv::Size size(std::max(1, cvRound(anatomy.picture.cols * factor)),
                        std::max(1, cvRound(anatomy.picture.rows * factor)));
    FrameAnatomy resized;
    cv::resize(anatomy.picture, resized.picture, size, 0, 0, factor < 1 ? cv::INTER_AREA : cv::INTER_CUBIC);
    cv::resize(anatomy.segments, resized.segments, size, 0, 0, cv::INTER_NEAREST_EXACT);
    cv::resize(anatomy.stenosisProbability, resized.stenosisProbability, size);
    return resized;
}

cv::Mat1b generationsOf(const cv::Mat1b& categories) {
    cv::Mat1b table = cv::Mat1b::zeros(1, 256);
    int category = 0;
    for (const Segment segment : arcadeSegments) {
        ++category;
        for (auto above = parentOf(segment); above; above = parentOf(*above)) {
            ++table(category);
        }
    }
    cv::Mat1b generations;
    cv::LUT(categories, table, generations);
    return generations;
}

/// The significant narrowings along a vessel, point by point, in groups that each make one lesion.
std::vector<std::vector<Narrowing>> narrowedStretches(const Centreline& line, const FrameAnatomy& anatomy,
                                                      double millimetresPerPixel) {
    const auto isSuspect = [&](cv::Point2f point) {
        return anatomy.segments(point) > 0 && anatomy.stenosisProbability(point) >= leastStenosisProbability;
    };
    std::vector<std::vector<Narrowing>> stretches;
    if (std::ranges::none_of(line, isSuspect)) {
        return stretches;
    }
    const auto profile = measureLumen(anatomy.picture, anatomy.segments > 0, line);
    for (size_t point = 0; point < line.size(); ++point) {
        const auto narrowing = isSuspect(line[point]) ? narrowingAt(profile, point) : std::nullopt;
        if (!narrowing || narrowing->percent < leastPercent ||
            narrowing->referenceDiameter * millimetresPerPixel < smallestVesselMm) {
            continue;
        }
        if (stretches.empty() || static_cast<double>(point - stretches.back().back().point) >=
                                     diametersBetweenLesions * narrowing->referenceDiameter) {
            stretches.emplace_back();
        }
        stretches.back().push_back(*narrowing);
    }
    return stretches;
}

FrameLesion lesionOf(const std::vector<Narrowing>& stretch, const Centreline& line, const cv::Mat1b& categories) {
    const Narrowing tightest = std::ranges::max(stretch, {}, &Narrowing::percent);
    const auto categoryAt = [&](cv::Point2f position) { return categories(position); };
    const std::uint8_t category = categoryAt(line[tightest.point]);
    const auto before = std::ranges::count(std::span(line).first(tightest.point), category, categoryAt);
    const auto all = std::ranges::count(line, category, categoryAt);
    FrameLesion lesion{.position = line[tightest.point],
                       .place = {segmentOfCategory(category), static_cast<double>(before) / static_cast<double>(all)},
                       .percent = tightest.percent,
                       .segments = {segmentOfCategory(category)}};
    // The boundary between two segments is no sharper than the vessel is wide.
    std::map<Segment, double> lengths;
    for (const Narrowing& narrowing : stretch) {
        const Segment segment = segmentOfCategory(categoryAt(line[narrowing.point]));
        if (++lengths[segment] >= tightest.referenceDiameter) {
            lesion.segments.insert(segment);
        }
    }
    return lesion;
}

}  // namespace

std::vector<FrameLesion> findLesions(const FrameAnatomy& anatomy, std::optional<Scale> scale) {
    const double factor = measuringSize / std::max(anatomy.picture.rows, anatomy.picture.cols);
    const FrameAnatomy measured = resizedBy(factor, anatomy);
    // A scale at the detector magnifies by an unknown amount, so the typical field is the better guess.
    const bool scaleIsAtHeart = scale && scale->source != Calibration::detector;
    const double millimetresPerPixel =
        scaleIsAtHeart ? scale->millimetresPerPixel / factor : typicalFieldMm / measuringSize;

    std::vector<FrameLesion> lesions;
    for (const Centreline& line : traceCentrelines(measured.segments > 0, generationsOf(measured.segments))) {
        for (const auto& stretch : narrowedStretches(line, measured, millimetresPerPixel)) {
            FrameLesion& lesion = lesions.emplace_back(lesionOf(stretch, line, measured.segments));
            const cv::Point2f half(0.5F, 0.5F);
            lesion.position = (lesion.position + half) / factor - half;
        }
    }
    return lesions;
}

}  // namespace cathlens
