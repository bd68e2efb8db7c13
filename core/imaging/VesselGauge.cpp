#include "imaging/VesselGauge.h"

#include <algorithm>
#include <opencv2/imgproc.hpp>
#include <ranges>

#include "imaging/LumenProfile.h"
#include "imaging/VesselPath.h"

namespace cathlens {
namespace {

// In pixels of the copy.
constexpr double measuringSize = 512;
constexpr size_t shortestVessel = 14;
constexpr size_t shortestReference = 9;
constexpr size_t roomForReference = 45;

/// The mean attenuation across a vessel. A catheter without contrast is darker than this, and noise is not.
constexpr double faintestVessel = 0.03;

auto indices(size_t from, size_t to) {
    return std::views::iota(from, to);
}

template <typename Quantity>
std::vector<double> valuesOf(const std::vector<CrossSection>& profile, Quantity quantity) {
    std::vector<double> values(profile.size());
    std::ranges::transform(profile, values.begin(), std::identity(), quantity);
    return values;
}

double quantileOf(std::vector<double> values, double share) {
    std::ranges::sort(values);
    return values[static_cast<size_t>(share * static_cast<double>(values.size() - 1))];
}

std::vector<double> smoothed(const std::vector<double>& values) {
    std::vector<double> smooth;
    cv::GaussianBlur(values, smooth, {9, 1}, 2, 0, cv::BORDER_REPLICATE);
    return smooth;
}

/// The deepest dip, measured against the lower of its two banks so that a vessel's taper is none.
size_t deepestDip(const std::vector<double>& widths) {
    return std::ranges::min(indices(0, widths.size()), {}, [&](size_t section) {
        const double upstream = std::ranges::max(widths | std::views::take(section + 1));
        const double downstream = std::ranges::max(widths | std::views::drop(section));
        return widths[section] / (0.8 * std::min(upstream, downstream) + 0.2 * std::max(upstream, downstream));
    });
}

/// On each side with room for one, where the vessel is level at its usual width. That is a high quantile, because the
/// stretch still holds the lesion's shoulder, and not the widest, which is often a fork.
std::vector<size_t> referencesAround(size_t lesion, const std::vector<double>& widths) {
    std::vector<size_t> references;
    for (const auto stretch : {indices(0, lesion), indices(lesion + 1, widths.size())}) {
        if (stretch.size() < shortestReference) {
            continue;
        }
        const auto own = widths | std::views::drop(stretch.front()) | std::views::take(stretch.size());
        const double usual = quantileOf({own.begin(), own.end()}, 0.85);
        references.push_back(std::ranges::min(stretch, {}, [&](size_t section) {
            const auto misfit = [&](size_t near) {
                return std::abs(widths[std::min(near, widths.size() - 1)] - usual);
            };
            return misfit(section - std::min<size_t>(section, 4)) + misfit(section) + misfit(section + 4);
        }));
    }
    // Arteries taper downstream, so one that starts this much narrower is diseased from its start.
    if (references.size() == 2 && widths[references[0]] < 0.6 * widths[references[1]]) {
        references.erase(references.begin());
    }
    return references;
}

/// Blur keeps a thread-like lumen from looking any thinner: it only pales. Where its density says that more than a
/// third of the diameter is lost, the edges close in to match.
void closeInByDensity(std::vector<CrossSection>& profile, const std::vector<size_t>& references) {
    const auto widths = healthyValues(valuesOf(profile, &CrossSection::width), references);
    const auto densities = smoothed(valuesOf(profile, &CrossSection::density));
    const auto healthy = healthyValues(densities, references);
    for (size_t index = 0; index < profile.size() && std::ranges::min(healthy) > 0; ++index) {
        CrossSection& section = profile[index];
        const double open = std::sqrt(std::max(0.01, densities[index] / healthy[index]));
        const double trust = std::clamp((0.67 - open) / 0.25, 0.0, 1.0);
        const double kept = std::lerp(1.0, std::min(1.0, open * widths[index] / section.width()), trust);
        const cv::Point2f centre = section.centre();
        std::ranges::for_each(section.edges, [&](cv::Point2f& edge) { edge = centre + (edge - centre) * kept; });
    }
}

}  // namespace

VesselGauge::VesselGauge(const cv::Mat1b& frame, double pixelWidth) : pixelWidth_(pixelWidth) {
    const double factor = measuringSize / std::max<double>(frame.rows, frame.cols * pixelWidth);
    const cv::Size size(std::max(1, cvRound(frame.cols * pixelWidth * factor)),
                        std::max(1, cvRound(frame.rows * factor)));
    cv::resize(frame, picture_, size, 0, 0, factor < 1 ? cv::INTER_AREA : cv::INTER_CUBIC);
    framePixels_ = cv::Point2d(1.0 * frame.cols / size.width, 1.0 * frame.rows / size.height);
}

cv::Point2f VesselGauge::inFrame(cv::Point2f point) const {
    return {(point.x + 0.5F) * framePixels_.x, (point.y + 0.5F) * framePixels_.y};
}

cv::Point2f VesselGauge::inPicture(cv::Point2f point) const {
    return {point.x / framePixels_.x - 0.5F, point.y / framePixels_.y - 0.5F};
}

cv::Mat1b VesselGauge::atFrameSize(const cv::Mat1b& mask) const {
    cv::Mat1b resized;
    cv::resize(mask, resized, {}, framePixels_.x, framePixels_.y, cv::INTER_NEAREST_EXACT);
    return resized;
}

std::optional<VesselContour> VesselGauge::between(cv::Point2f from, cv::Point2f to) const {
    const auto pixelOf = [&](cv::Point2f point) {
        const cv::Point pixel = inPicture(point);
        return cv::Point(std::clamp(pixel.x, 0, picture_.cols - 1), std::clamp(pixel.y, 0, picture_.rows - 1));
    };
    return along(pathAlongVessel(picture_, pixelOf(from), pixelOf(to)), std::nullopt);
}

std::optional<VesselContour> VesselGauge::around(const Centreline& line, size_t first, size_t last) const {
    const auto stretch = line | std::views::take(last + roomForReference + 1) |
                         std::views::drop(first - std::min(first, roomForReference));
    return along({stretch.begin(), stretch.end()}, std::array{line[first], line[last]});
}

std::optional<VesselContour> VesselGauge::along(Centreline line,
                                                std::optional<std::array<cv::Point2f, 2>> lesion) const {
    // The first edges centre the line, so that the second are found square to the vessel.
    if (line.size() >= shortestVessel) {
        std::ranges::transform(measureLumen(picture_, line), line.begin(), &CrossSection::centre);
        line = smoothedAndEvenlySpaced(line);
    }
    if (line.size() < shortestVessel) {
        return std::nullopt;
    }
    std::vector<CrossSection> profile = measureLumen(picture_, line);
    const auto darkness = [](const CrossSection& section) { return section.density / section.width(); };
    if (quantileOf(valuesOf(profile, darkness), 0.5) < faintestVessel) {
        return std::nullopt;
    }

    const auto widths = smoothed(valuesOf(profile, &CrossSection::width));
    const auto indexOf = [&](cv::Point2f point) {
        return std::ranges::min(indices(0, line.size()), {}, [&](size_t at) { return cv::norm(line[at] - point); });
    };
    size_t narrowest = 0;
    if (lesion) {
        const auto [first, last] = std::minmax({indexOf(lesion->front()), indexOf(lesion->back())});
        narrowest = std::ranges::min(indices(first, last + 1), {}, [&](size_t section) { return widths[section]; });
    } else {
        narrowest = deepestDip(widths);
    }
    VesselContour contour{.references = referencesAround(narrowest, widths)};
    if (contour.references.empty()) {
        return std::nullopt;
    }
    closeInByDensity(profile, contour.references);
    for (const CrossSection& section : profile) {
        contour.sections.push_back({inFrame(section.edges[0]), inFrame(section.edges[1])});
    }
    return contour;
}

}  // namespace cathlens
