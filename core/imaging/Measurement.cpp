#include "imaging/Measurement.h"

#include <algorithm>
#include <cmath>
#include <format>
#include <numbers>
#include <ranges>

#include "language/Translation.h"

namespace cathlens {
namespace {

constexpr double millimetresPerFrench = 1.0 / 3;
/// Across fewer, half a pixel's slip is an error of more than a sixth.
constexpr double fewestCatheterPixels = 3;

/// From the second point to another, in pixel heights.
cv::Point2d armOf(const Measurement& measurement, size_t end, const Run& run) {
    const cv::Point2d arm = measurement.points.at(end) - measurement.points.at(1);
    return {arm.x * run.pixelWidth, arm.y};
}

double pixelsAlong(const Measurement& measurement, const Run& run) {
    return cv::norm(armOf(measurement, 0, run));
}

const Measurement* catheterAmong(std::span<const Measurement> measurements, const Run& run) {
    const auto found = std::ranges::find_if(measurements | std::views::reverse, [&](const Measurement& measurement) {
        return measurement.kind == Measurement::Kind::catheter && pixelsAlong(measurement, run) >= fewestCatheterPixels;
    });
    return found == measurements.rend() ? nullptr : &*found;
}

std::string sourceOf(const Scale& scale, const Measurement* catheter) {
    if (catheter) {
        return translated("{} F catheter", catheter->french);
    }
    if (scale.source == Calibration::detector) {
        return translated("at the detector, magnified");
    }
    return scale.source == Calibration::isocenter ? translated("isocentre") : translated("calibration in the file");
}

std::string valueOf(const Measurement& measurement, const Run& run, std::span<const Measurement> all) {
    if (measurement.kind == Measurement::Kind::vessel) {
        return measurement.contour ? figureLines(figuresOf(*measurement.contour, run.pixelWidth), run, all).front()
                                   : "";
    }
    if (measurement.kind == Measurement::Kind::angle) {
        if (measurement.points.size() < 3) {
            return {};
        }
        const cv::Point2d one = armOf(measurement, 0, run);
        const cv::Point2d other = armOf(measurement, 2, run);
        return std::format("{:.0f}°", std::atan2(std::abs(one.cross(other)), one.dot(other)) * 180 / std::numbers::pi);
    }
    const double pixels = pixelsAlong(measurement, run);
    const auto scale = scaleOf(run, all);
    if (measurement.kind == Measurement::Kind::catheter) {
        return pixels >= fewestCatheterPixels ? translated("{} F catheter: {:.3f} mm/pixel", measurement.french,
                                                           measurement.french * millimetresPerFrench / pixels)
                                              : translated("Too short to calibrate");
    }
    return scale ? std::format("{:.1f} mm ({})", pixels * scale->millimetresPerPixel,
                               sourceOf(*scale, catheterAmong(all, run)))
                 : translated("{:.0f} pixels (no scale)", pixels);
}

}  // namespace

std::optional<Scale> scaleOf(const Run& run, std::span<const Measurement> measurements) {
    if (const Measurement* catheter = catheterAmong(measurements, run)) {
        return Scale{catheter->french * millimetresPerFrench / pixelsAlong(*catheter, run), Calibration::catheter};
    }
    return run.scale;
}

std::string labelOf(const Measurement& measurement, const Run& run, std::span<const Measurement> all) {
    return valueOf(measurement, run, all) + (measurement.author ? ", by " + *measurement.author : "");
}

std::vector<std::string> figureLines(const VesselFigures& figures, const Run& run, std::span<const Measurement> all) {
    const auto scale = scaleOf(run, all);
    const auto length = [&](double pixels, int decimals) {
        return scale ? std::format("{:.{}f} mm", pixels * scale->millimetresPerPixel, decimals)
                     : translated("{:.{}f} pixels", pixels, decimals - 1);
    };
    return {translated("{:.0f}% stenosis", figures.percent()),
            translated("Minimum {}", length(figures.minimalDiameter(), 2)),
            translated("Reference {}", length(figures.referenceDiameter(), 2)),
            translated("Length {}", length(figures.lesionLength(), 1)),
            scale ? translated("Scale: {}", sourceOf(*scale, catheterAmong(all, run))) : translated("No scale")};
}

}  // namespace cathlens
