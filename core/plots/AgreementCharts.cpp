#include "plots/AgreementCharts.h"

#include <algorithm>
#include <ranges>

#include "clinical/Points.h"
#include "language/Translation.h"
#include "statistics/Spread.h"

namespace cathlens {
namespace {

using Point = Chart::Point;
using enum Chart::Ink;
using enum Chart::Pattern;

/// Always far enough to show all three bands, and with a margin so that the axis does not cut a score of 0 in half.
Chart::Axis scoreAxis(const char* title, std::span<const ScorePair> pairs) {
    double highest = 38;
    for (const ScorePair& pair : pairs) {
        highest = std::max({highest, pair.reference, pair.other});
    }
    return {title, -0.03 * highest, 1.06 * highest};
}

/// A Gaussian kernel density with Scott's bandwidth, cut at the extremes and scaled to a peak of 1.
std::vector<Point> densityOf(const std::vector<double>& sorted) {
    const auto count = static_cast<double>(sorted.size());
    const double bandwidth = std::max(0.25, spreadOf(sorted).deviation.value_or(0) * std::pow(count, -0.2));
    std::vector<Point> density;
    for (int step = 0; step <= 100; ++step) {
        Point& point = density.emplace_back(std::lerp(sorted.front(), sorted.back(), step / 100.0), 0);
        // Scores come in half points, so even thousands have few different values.
        for (auto value = sorted.begin(); value != sorted.end();) {
            const auto next = std::upper_bound(value, sorted.end(), *value);
            point.y += static_cast<double>(next - value) * std::exp(-std::pow((point.x - *value) / bandwidth, 2) / 2);
            value = next;
        }
    }
    const double peak = std::ranges::max(density, {}, &Point::y).y;
    for (Point& point : density) {
        point.y /= peak;
    }
    return density;
}

void addViolin(Chart& chart, const std::vector<double>& sorted, double level) {
    std::vector<Point> outline;
    for (const auto [x, density] : densityOf(sorted)) {
        outline.push_back({x, level + 0.4 * density});
        outline.insert(outline.begin(), {x, level - 0.4 * density});
    }
    chart.areas.push_back({outline, {0, 114, 178}});
    const double median = quantileOf(sorted, 0.5);
    chart.lines.push_back({{quantileOf(sorted, 0.25), level}, {quantileOf(sorted, 0.75), level}, strong, solid});
    chart.lines.push_back({{median, level - 0.1}, {median, level + 0.1}, strong, solid});
}

}  // namespace

Chart blandAltmanChart(std::span<const ScorePair> pairs, const AgreementReport& report) {
    const Agreement agreement = std::ssize(pairs) >= fewestPairsForLimits ? report.figures : Agreement{};
    Chart chart{.horizontal = scoreAxis(translated("Mean of the two scores"), pairs)};
    double reach = 10;
    for (const auto& interval : {report.bias, report.lower, report.upper}) {
        if (interval) {
            const auto [low, high] = *interval;
            const double left = chart.horizontal.least;
            const double right = chart.horizontal.most;
            chart.areas.push_back({{{left, low}, {right, low}, {right, high}, {left, high}}, {140, 140, 140}});
            reach = std::max({reach, -low, high});
        }
    }
    for (const ScorePair& pair : pairs) {
        chart.points.push_back({pair.mean(), pair.difference()});
        reach = std::max(reach, std::abs(pair.difference()));
    }
    chart.vertical = {translated("Difference, points"), -1.12 * reach, 1.12 * reach};
    chart.addLevel(0, faint, solid);
    if (agreement.bias && agreement.lower && agreement.upper) {
        chart.addLevel(*agreement.bias, strong, solid);
        chart.addLevel(*agreement.lower, strong, dashed);
        chart.addLevel(*agreement.upper, strong, dashed);
    }
    return chart;
}

Chart scatterChart(std::span<const ScorePair> pairs) {
    Chart chart{scoreAxis(translated("Reference score"), pairs), scoreAxis(translated("Compared score"), pairs)};
    for (const double boundary : {topOfLowBand, topOfIntermediateBand}) {
        chart.addLevel(boundary, faint, dashed);
        chart.addUpright(boundary, faint, dashed);
    }
    chart.lines.push_back({{0, 0}, {chart.horizontal.most, chart.vertical.most}, strong, solid});
    for (const ScorePair& pair : pairs) {
        chart.points.push_back({pair.reference, pair.other});
    }
    return chart;
}

Chart zonedScatterChart(std::span<const ScorePair> pairs, const std::string& otherTitle) {
    Chart chart = scatterChart(pairs);
    chart.vertical.title = otherTitle;
    const std::array edges{chart.horizontal.least, topOfLowBand, topOfIntermediateBand, chart.horizontal.most};
    constexpr std::array<Rgb, 3> byDistance{{{0, 158, 115}, {240, 180, 0}, {213, 60, 40}}};
    for (size_t x = 0; x < 3; ++x) {
        for (size_t y = 0; y < 3; ++y) {
            const auto corner = [&](size_t right, size_t up) { return Point{edges.at(x + right), edges.at(y + up)}; };
            chart.areas.push_back({{corner(0, 0), corner(1, 0), corner(1, 1), corner(0, 1)},
                                   byDistance.at(std::max(x, y) - std::min(x, y))});
        }
    }
    return chart;
}

Chart violinChart(std::span<const Violin> violins) {
    Chart chart{.vertical = {"", -0.6, static_cast<double>(violins.size()) - 0.4}};
    double reach = 10;
    for (const auto& [name, pairs] : violins | std::views::reverse) {
        std::vector<double> differences(pairs.size());
        std::ranges::transform(pairs, differences.begin(), &ScorePair::difference);
        std::ranges::sort(differences);
        reach = std::max({reach, -differences.front(), differences.back()});
        addViolin(chart, differences, static_cast<double>(chart.vertical.names.size()));
        chart.vertical.names.push_back(name);
    }
    chart.horizontal = {translated("Difference from the reference, points"), -1.08 * reach, 1.08 * reach};
    chart.addUpright(0, faint, solid);
    return chart;
}

}  // namespace cathlens
