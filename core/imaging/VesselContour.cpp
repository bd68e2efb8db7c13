#include "imaging/VesselContour.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>
#include <ranges>

namespace cathlens {
namespace {

// In sections, which are about a quarter of a millimetre apart.
constexpr size_t halfOfReference = 4;
constexpr double reachOfPull = 10;
constexpr size_t stride = 4;

constexpr double percentAtShoulder = 15;

auto indices(size_t from, size_t to) {
    return std::views::iota(from, to);
}

}  // namespace

size_t VesselContour::sectionNearest(cv::Point2f point) const {
    return std::ranges::min(indices(0, sections.size()), {},
                            [&](size_t section) { return cv::norm(centre(section) - point); });
}

void VesselContour::pullEdge(size_t side, cv::Point2f to) {
    const auto outwardsAt = [&](size_t section) {
        const cv::Point2f across = sections[section].at(side) - sections[section].at(1 - side);
        return across / (cv::norm(across) + 1e-6);
    };
    const size_t pulled = sectionNearest(to);
    const double pull = (to - sections[pulled].at(side)).dot(outwardsAt(pulled));
    for (size_t section = 0; section < sections.size(); ++section) {
        const double away = std::abs(static_cast<double>(section) - static_cast<double>(pulled)) / reachOfPull;
        if (away < 1) {
            // It stops short of the other edge, or the two could not be told apart again.
            const double room = std::max(0.0, cv::norm(sections[section][0] - sections[section][1]) - 0.1);
            const double move = std::max(-room, pull * (1 + std::cos(std::numbers::pi * away)) / 2);
            sections[section].at(side) += outwardsAt(section) * move;
        }
    }
}

void VesselContour::moveReference(size_t which, cv::Point2f to) {
    const size_t least = which > 0 ? references[which - 1] + 1 : 0;
    const size_t most = (which + 1 < references.size() ? references[which + 1] : sections.size()) - 1;
    references.at(which) = std::clamp(sectionNearest(to), least, most);
}

double VesselFigures::percentAt(size_t section) const {
    return std::clamp(100 * (1 - diameters[section] / references[section]), 0.0, 99.0);
}

std::vector<double> healthyValues(const std::vector<double>& values, const std::vector<size_t>& references) {
    const auto meanAround = [&](size_t middle) {
        const size_t first = middle - std::min(middle, halfOfReference);
        const auto near = values | std::views::drop(first) | std::views::take(middle + halfOfReference + 1 - first);
        return std::reduce(near.begin(), near.end()) / static_cast<double>(near.size());
    };
    const size_t first = references.front();
    const size_t last = references.back();
    const double atFirst = meanAround(first);
    const double atLast = meanAround(last);
    std::vector<double> healthy(values.size());
    for (size_t section = 0; section < values.size(); ++section) {
        const auto along = static_cast<double>(std::clamp(section, first, last) - first);
        healthy[section] = std::lerp(atFirst, atLast, along / static_cast<double>(std::max<size_t>(1, last - first)));
    }
    return healthy;
}

VesselFigures figuresOf(const VesselContour& contour, double pixelWidth) {
    const auto lengthOf = [&](cv::Point2f line) { return std::hypot(line.x * pixelWidth, line.y); };
    const size_t count = contour.sections.size();
    VesselFigures figures;
    for (size_t section = 0; section < count; ++section) {
        figures.diameters.push_back(lengthOf(contour.sections[section][1] - contour.sections[section][0]));
        // Over several sections, since the centre's jitter from one to the next is no length.
        const size_t from = section - std::min(section, stride);
        const size_t to = std::min(section + stride, count - 1);
        const double step = lengthOf(contour.centre(to) - contour.centre(from)) / static_cast<double>(to - from);
        figures.distances.push_back(section == 0 ? 0 : figures.distances.back() + step);
    }
    figures.references = healthyValues(figures.diameters, contour.references);

    const bool isEnclosed = contour.references.size() == 2;
    const size_t first = isEnclosed ? contour.references.front() : 0;
    const size_t last = isEnclosed ? contour.references.back() : count - 1;
    figures.lesionStart = figures.lesionEnd = figures.tightest =
        std::ranges::min(indices(first, last + 1), {},
                         [&](size_t section) { return figures.diameters[section] / figures.references[section]; });
    while (figures.lesionStart > first && figures.percentAt(figures.lesionStart) > percentAtShoulder) {
        --figures.lesionStart;
    }
    while (figures.lesionEnd < last && figures.percentAt(figures.lesionEnd) > percentAtShoulder) {
        ++figures.lesionEnd;
    }
    return figures;
}

}  // namespace cathlens
