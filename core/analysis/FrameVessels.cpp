#include "analysis/FrameVessels.h"

#include <cmath>
#include <opencv2/imgproc.hpp>
#include <ranges>

#include "analysis/ArcadeCategories.h"
#include "analysis/Planes.h"

namespace cathlens {
namespace {

// In points whose name is overruled. A step against the tree's order stays possible, because a line can stray onto a
// vessel that it crosses.
constexpr int costOfStepDownstream = 4;
constexpr int costOfOtherStep = 30;

/// Rows before a vessel's start, where its parent is. Strips come in few lengths, as each costs time to prepare for.
constexpr int leadIn = 24;
constexpr int stripLengthStep = 64;

/// Against the U-Net. Chosen on ARCADE's validation split.
constexpr float trustInStrips = 0.65F;

cv::Mat1b generationsOf(const cv::Mat1b& categories) {
    cv::Mat1b table = cv::Mat1b::zeros(1, 256);
    for (const Segment segment : arcadeSegments) {
        for (auto above = parentOf(segment); above; above = parentOf(*above)) {
            ++table(categoryOf(segment));
        }
    }
    cv::Mat1b generations;
    cv::LUT(categories, table, generations);
    return generations;
}

/// The cheapest naming of a line, by Viterbi's algorithm. Empty if no point has a name.
std::vector<Segment> namesAlong(const Centreline& line, const cv::Mat1b& categories) {
    struct Naming {
        Segment last;
        int cost = 0;
        /// For each point, the naming that this one continues.
        std::vector<size_t> continues;
    };
    std::vector<Naming> namings;
    for (const Segment segment : arcadeSegments) {
        if (std::ranges::any_of(line, [&](cv::Point2f point) { return categories(point) == categoryOf(segment); })) {
            namings.push_back({segment});
        }
    }
    const auto all = std::views::iota(size_t{0}, namings.size());
    if (all.empty()) {
        return {};
    }
    for (const cv::Point2f point : line) {
        std::vector<int> costs(namings.size());
        std::ranges::transform(namings, costs.begin(), &Naming::cost);
        for (Naming& naming : namings) {
            const auto costFrom = [&](size_t earlier) {
                const Segment from = namings[earlier].last;
                const int step = isUpstreamOf(from, naming.last) ? costOfStepDownstream : costOfOtherStep;
                return costs[earlier] + (from == naming.last ? 0 : step);
            };
            naming.continues.push_back(std::ranges::min(all, {}, costFrom));
            naming.cost = costFrom(naming.continues.back()) + (categories(point) == categoryOf(naming.last) ? 0 : 1);
        }
    }
    std::vector<Segment> names(line.size());
    size_t naming = std::ranges::min(all, {}, [&](size_t each) { return namings[each].cost; });
    for (size_t point = line.size(); point-- > 0; naming = namings[naming].continues[point]) {
        names[point] = namings[naming].last;
    }
    return names;
}

}  // namespace

std::vector<FrameVessel> traceVessels(const cv::Mat1b& categories) {
    std::vector<FrameVessel> vessels;
    for (const Centreline& line : traceCentrelines(categories > 0, generationsOf(categories))) {
        if (auto names = namesAlong(line, categories); names.size() > 1) {
            vessels.push_back({line, std::move(names)});
        }
    }
    return vessels;
}

VesselStrip stripOf(const cv::Mat1b& picture, const Centreline& line, const StripLayout& layout) {
    VesselStrip strip{planeOf(straightened(picture, line, layout))};
    for (int row = 0; row < layout.rows; ++row) {
        const float index = layout.start + static_cast<float>(row) * layout.betweenRows;
        strip.onVessel.push_back(index >= 0 && index < static_cast<float>(line.size()) ? 1 : 0);
    }
    return strip;
}

void suspectStenoses(FrameVessel& vessel, const FrameAnatomy& anatomy, const AnatomyModel& model) {
    const int steps = (static_cast<int>(vessel.line.size()) + 2 * leadIn) / stripLengthStep + 1;
    const std::vector<float> alongStrip =
        model.readAlong(stripOf(anatomy.picture, vessel.line,
                                {.start = -leadIn, .rows = steps * stripLengthStep, .columns = VesselStrip::columns}));
    vessel.suspicion.clear();
    for (size_t point = 0; point < vessel.line.size(); ++point) {
        const float inFrame = anatomy.stenosisProbability(vessel.line[point]);
        vessel.suspicion.push_back(alongStrip.empty() ? inFrame
                                                      : std::lerp(inFrame, alongStrip[point + leadIn], trustInStrips));
    }
}

cv::Mat1f suspicionByPixel(const std::vector<FrameVessel>& vessels, cv::Size size) {
    cv::Mat1f spread = cv::Mat1f::zeros(size);
    cv::Mat1b offLine(size, 255);
    for (const auto& [line, segments, suspicion] : vessels) {
        for (size_t point = 0; point < line.size(); ++point) {
            spread(line[point]) = suspicion[point];
            offLine(line[point]) = 0;
        }
    }
    cv::Mat1f distances;
    cv::Mat1i nearest;
    cv::distanceTransform(offLine, distances, nearest, cv::DIST_L2, cv::DIST_MASK_5, cv::DIST_LABEL_PIXEL);
    // Labels count the pixels of the lines from 1, row by row.
    std::vector<cv::Point> pixels;
    cv::findNonZero(~offLine, pixels);
    cv::Mat1f result(size);
    std::ranges::transform(nearest, result.begin(),
                           [&](int label) { return label > 0 ? spread(pixels[static_cast<size_t>(label - 1)]) : 0; });
    return result;
}

}  // namespace cathlens
