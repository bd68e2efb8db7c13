// Quantitative angiography against the simulator's truth. Usage: vessel-bench SEED PATIENTS

#include <iostream>
#include <nlohmann/json.hpp>
#include <numeric>
#include <span>

#include "imaging/VesselGauge.h"
#include "simulation/Angiogram.h"

namespace cathlens::test {
namespace {

constexpr Sampling sampling{.framesPerSecond = 1.5};
/// The clicks lie 10 mm beyond a lesion's ends, or a healthy point.
constexpr size_t margin = 25;

struct Spot {
    const LumenPoint* point;
    cv::Point2d pixel;
    double pixelsPerMillimetre;

    [[nodiscard]] double radius() const { return point->diameter / 2 * pixelsPerMillimetre; }
    [[nodiscard]] double percent() const { return 100 * (1 - point->diameter / point->healthyDiameter); }
};

using Shadow = std::vector<Spot>;

/// What a reader would choose: filled, inside the frame, not much foreshortened, and with no other vessel over the
/// place that matters.
bool isMeasurable(std::span<const Spot> stretch, const Spot& middle, const std::vector<Shadow>& tree) {
    double length = 0;
    for (size_t index = 1; index < stretch.size(); ++index) {
        length += cv::norm(stretch[index].pixel - stretch[index - 1].pixel) / middle.pixelsPerMillimetre;
    }
    const auto isClear = [](const Spot& spot) {
        return spot.point->filling == 1 && spot.point->diameter > 0 &&
               cv::Rect2d(30, 30, 452, 452).contains(spot.pixel);
    };
    const auto covers = [&](const Spot& other) {
        const bool isOwn = &other >= stretch.data() && &other <= &stretch.back();
        const double reach = other.radius() + (middle.point->healthyDiameter / 2 + 1) * middle.pixelsPerMillimetre;
        return !isOwn && cv::norm(other.pixel - middle.pixel) < reach;
    };
    return middle.point->healthyDiameter >= 1.5 && middle.point->healthyDiameter <= 5 &&
           length >= 0.75 * LumenPoint::spacing * static_cast<double>(stretch.size()) &&
           std::ranges::all_of(stretch, isClear) &&
           std::ranges::none_of(tree, [&](const Shadow& vessel) { return std::ranges::any_of(vessel, covers); });
}

struct Errors {
    /// Measured less true, by the figure's name.
    std::map<std::string, std::vector<double>> of;
    int refused = 0;

    void measure(std::span<const Spot> stretch, const Spot& middle, const VesselGauge& gauge, double millimetres) {
        const cv::Point2d toCorner(0.5, 0.5);
        const auto contour = gauge.between(stretch.front().pixel + toCorner, stretch.back().pixel + toCorner);
        if (!contour) {
            ++refused;
            return;
        }
        const VesselFigures figures = figuresOf(*contour);
        if (middle.point->lesion) {
            of["stenosis_points"].push_back(figures.percent() - middle.percent());
            of["minimal_diameter_mm"].push_back(figures.minimalDiameter() * millimetres - middle.point->diameter);
            of["reference_mm"].push_back(figures.referenceDiameter() * millimetres - middle.point->healthyDiameter);
        } else {
            const double pixels = figures.diameters[contour->sectionNearest(middle.pixel + toCorner)];
            of["diameter_mm"].push_back(pixels * millimetres - middle.point->diameter);
            of["diameter_at_true_depth_mm"].push_back(pixels / middle.pixelsPerMillimetre - middle.point->diameter);
        }
    }

    void measureAlong(const Shadow& vessel, const std::vector<Shadow>& tree, const VesselGauge& gauge,
                      double millimetres) {
        for (size_t first = margin, end = 0; first + margin < vessel.size(); first = end) {
            const auto lesion = vessel[first].point->lesion;
            for (end = first + 1; lesion && end < vessel.size() && vessel[end].point->lesion == lesion;) {
                ++end;
            }
            if (end + margin > vessel.size() || (!lesion && first % (2 * margin) != 0)) {
                continue;
            }
            const auto stretch = std::span(vessel).subspan(first - margin, end - first + 2 * margin);
            const Spot& middle = *std::ranges::max_element(stretch.subspan(margin, end - first), {}, &Spot::percent);
            if (isMeasurable(stretch, middle, tree)) {
                measure(stretch, middle, gauge, millimetres);
            }
        }
    }

    void measureIn(const SimulatedPatient& patient, const Acquisition& run) {
        const Angiogram angiogram = film(patient, run, sampling);
        std::vector<Shadow> tree;
        for (const Vessel& vessel : patient.tree.of(run.side)) {
            for (Shadow& shadow = tree.emplace_back(); const LumenPoint& point : vessel.points) {
                const auto [pixel, scale] = spotOf(point, patient.heart, run, sampling, angiogram.keyFrame);
                shadow.push_back({&point, pixel, scale});
            }
        }
        const VesselGauge gauge(angiogram.frames.at(static_cast<size_t>(angiogram.keyFrame)));
        for (const Shadow& vessel : tree) {
            measureAlong(vessel, tree, gauge, run.arm.fieldAtIsocentre() / sampling.size);
        }
    }
};

nlohmann::ordered_json figuresFor(int seed, int patients) {
    Errors errors;
    for (int number = 1; number <= patients; ++number) {
        const SimulatedPatient patient = simulatePatient(seed, number);
        for (const Acquisition& run : planAcquisitions(patient)) {
            errors.measureIn(patient, run);
        }
    }
    nlohmann::ordered_json figures{{"refused", errors.refused}};
    for (const auto& [name, values] : errors.of) {
        const auto count = static_cast<double>(values.size());
        const auto size = [](double error) { return std::abs(error); };
        figures[name + "_count"] = count;
        figures[name + "_bias"] = std::reduce(values.begin(), values.end()) / count;
        figures[name + "_mean_absolute_error"] =
            std::transform_reduce(values.begin(), values.end(), 0.0, std::plus(), size) / count;
    }
    return figures;
}

}  // namespace
}  // namespace cathlens::test

int main(int argc, char** argv) try {
    const std::vector<std::string> arguments(argv + 1, argv + argc);
    std::cout << cathlens::test::figuresFor(std::stoi(arguments.at(0)), std::stoi(arguments.at(1)));
    return 0;
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
