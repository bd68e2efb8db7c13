#include "analysis/FrameLesions.h"

#include <algorithm>
#include <map>
#include <ranges>

namespace cathlens {
namespace {

// The SYNTAX definition of a lesion.
constexpr double smallestVesselMm = 1.5;
constexpr double diametersBetweenLesions = 3;

/// What a coronary frame typically spans at the heart, for files without a scale.
constexpr double typicalFieldMm = 130;

// Chosen on ARCADE's validation split.
constexpr float suspicionAtEnds = 0.4F;
constexpr float suspicionAtPeak = 0.6F;
constexpr double leastPercent = 30;

/// Points of a vessel, from `first` to `last`.
struct Narrowing {
    const FrameVessel* vessel;
    size_t first;
    size_t last;
    FrameLesion lesion;
    /// The healthy vessel's, in pixels of the gauge's picture.
    double diameter = 0;
    /// The first and last points that are narrowed by half, or else the narrowest.
    size_t tightFrom = 0;
    size_t tightTo = 0;

    [[nodiscard]] bool isSignificant() const { return lesion.percent >= significantPercent; }

    /// Whether SYNTAX counts the next one along the vessel as the same lesion.
    [[nodiscard]] bool continuesInto(const Narrowing& next) const {
        return isSignificant() && next.isSignificant() &&
               static_cast<double>(next.tightFrom) - static_cast<double>(tightTo) <
                   diametersBetweenLesions * next.diameter;
    }
};

struct Nearest {
    size_t point;
    double distance;
};

Nearest nearestOn(const Centreline& line, cv::Point2f position) {
    const auto nearest = std::ranges::min_element(line, {}, [&](cv::Point2f at) { return cv::norm(at - position); });
    return {static_cast<size_t>(nearest - line.begin()), cv::norm(*nearest - position)};
}

class LesionFinder {
public:
    LesionFinder(const FrameTree& tree, std::optional<Scale> scale)
        : tree_(tree),
          // A scale at the detector magnifies by an unknown amount, so the typical field is the better guess.
          hasScale_(scale && scale->source != Calibration::detector),
          millimetresPerPixel_(scale && hasScale_
                                   ? scale->millimetresPerPixel * tree.gauge.pixelHeights()
                                   : typicalFieldMm / std::max(tree.anatomy.picture.rows, tree.anatomy.picture.cols)) {}

    [[nodiscard]] std::vector<Narrowing> narrowingsOf(const FrameVessel& vessel) const {
        std::vector<Narrowing> narrowings;
        for (size_t first = 0, end = 0; first < vessel.line.size(); first = end + 1) {
            float peak = 0;
            for (end = first; end < vessel.line.size() && vessel.suspicion[end] >= suspicionAtEnds; ++end) {
                peak = std::max(peak, vessel.suspicion[end]);
            }
            auto narrowing = peak >= suspicionAtPeak ? measure(vessel, first, end - 1) : std::nullopt;
            if (narrowing && !narrowings.empty() && narrowings.back().continuesInto(*narrowing)) {
                narrowings.back() = measure(vessel, narrowings.back().first, end - 1).value_or(narrowings.back());
            } else if (narrowing) {
                narrowings.push_back(std::move(*narrowing));
            }
        }
        return narrowings;
    }

    /// Classes the significant lesions at the root of a named branch, and joins the branch's to the main vessel's.
    void joinAtFork(const FrameVessel& branch, std::vector<Narrowing>& narrowings) const {
        const auto inBranch = std::ranges::find_if(narrowings, [&](const Narrowing& narrowing) {
            return narrowing.isSignificant() && narrowing.vessel == &branch &&
                   static_cast<double>(narrowing.first) < narrowing.diameter;
        });
        for (Narrowing& main : narrowings) {
            const auto [fork, distance] = nearestOn(main.vessel->line, branch.line.front());
            const auto along = static_cast<double>(fork);
            const double reach = main.diameter;
            if (!main.isSignificant() || main.vessel == &branch || distance > reach ||
                along < static_cast<double>(main.first) - reach || along > static_cast<double>(main.last) + reach ||
                !isNamedBranch(branch, main.vessel->segments[fork])) {
                continue;
            }
            const Medina medina{.proximal = static_cast<double>(main.first) < along - reach / 2,
                                .distal = static_cast<double>(main.last) > along + reach / 2,
                                .branch = inBranch != narrowings.end()};
            if (medina.proximal || medina.distal) {
                main.lesion.bifurcation = medina;
            }
            if (medina.branch) {
                main.lesion.segments.insert(inBranch->lesion.place.segment);
                narrowings.erase(inBranch);
            }
            return;
        }
    }

private:
    [[nodiscard]] std::optional<Narrowing> measure(const FrameVessel& vessel, size_t first, size_t last) const {
        const VesselGauge& gauge = tree_.gauge;
        auto contour = gauge.around(vessel.line, first, last);
        if (!contour) {
            return std::nullopt;
        }
        const VesselFigures figures = figuresOf(*contour, gauge.pixelWidth());
        const double diameter = figures.referenceDiameter() / gauge.pixelHeights();
        if (figures.percent() < leastPercent || diameter * millimetresPerPixel_ < smallestVesselMm) {
            return std::nullopt;
        }
        const cv::Point2f narrowest = contour->centre(figures.tightest);
        const size_t point = nearestOn(vessel.line, gauge.inPicture(narrowest)).point;
        const Segment segment = vessel.segments[point];
        const auto before = std::ranges::count(vessel.segments | std::views::take(point), segment);
        const auto all = std::ranges::count(vessel.segments, segment);
        FrameLesion lesion{.position = narrowest - cv::Point2f(0.5F, 0.5F),
                           .place = {segment, static_cast<double>(before) / static_cast<double>(all)},
                           .percent = figures.percent(),
                           .segments = {segment}};

        // The boundary between two segments is no sharper than the vessel is wide.
        std::map<Segment, double> lengths;
        std::vector<double> distances{figures.distances[figures.tightest]};
        std::set<size_t> tight{point};
        for (size_t section = 0; section < contour->sections.size(); ++section) {
            const size_t at = nearestOn(vessel.line, gauge.inPicture(contour->centre(section))).point;
            if (figures.percentAt(section) >= significantPercent && at >= first && at <= last) {
                distances.push_back(figures.distances[section]);
                tight.insert(at);
                if (++lengths[vessel.segments[at]] >= diameter / 2) {
                    lesion.segments.insert(vessel.segments[at]);
                }
            }
        }
        if (const auto [start, end] = std::ranges::minmax(distances); hasScale_) {
            lesion.lengthMm = (end - start) / gauge.pixelHeights() * millimetresPerPixel_;
        }
        lesion.contour = std::move(*contour);
        return Narrowing{&vessel, first, last, std::move(lesion), diameter, *tight.begin(), *tight.rbegin()};
    }

    /// Vessels that merely cross look forked too, but their names are not kin.
    [[nodiscard]] bool isNamedBranch(const FrameVessel& branch, Segment trunk) const {
        const Segment name = branch.segments[std::min<size_t>(20, branch.line.size() - 1)];
        const auto parent = parentOf(name);
        const bool areKin = name != trunk && parent && (parent == trunk || parent == parentOf(trunk));
        const auto contour = areKin ? tree_.gauge.around(branch.line, 0, 0) : std::nullopt;
        if (!contour) {
            return false;
        }
        const double diameter = figuresOf(*contour, tree_.gauge.pixelWidth()).referenceDiameter();
        return diameter / tree_.gauge.pixelHeights() * millimetresPerPixel_ >= smallestVesselMm;
    }

    const FrameTree& tree_;
    bool hasScale_;
    double millimetresPerPixel_;
};

}  // namespace

std::vector<FrameLesion> findLesions(const FrameTree& tree, std::optional<Scale> scale) {
    const LesionFinder finder(tree, scale);
    std::vector<Narrowing> narrowings;
    for (const FrameVessel& vessel : tree.vessels) {
        std::ranges::move(finder.narrowingsOf(vessel), std::back_inserter(narrowings));
    }
    for (const FrameVessel& vessel : tree.vessels) {
        finder.joinAtFork(vessel, narrowings);
    }
    std::vector<FrameLesion> lesions(narrowings.size());
    std::ranges::transform(narrowings, lesions.begin(), &Narrowing::lesion);
    return lesions;
}

}  // namespace cathlens
