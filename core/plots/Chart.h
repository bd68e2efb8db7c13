#pragma once

#include <array>
#include <cmath>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace cathlens {

using Rgb = std::array<std::uint8_t, 3>;

/// What a chart shows, in its own units, whatever draws it.
struct Chart {
    struct Point {
        double x;
        double y;

        auto operator<=>(const Point&) const = default;
    };

    struct Axis {
        std::string title;
        double least = 0;
        double most = 0;
        /// For the ticks at 0, 1 and so on. Without them, ticks are at round scores, or at fifths of a share.
        std::vector<std::string> names;

        [[nodiscard]] std::vector<double> ticks() const {
            const double scoreStep = most - least > 30 ? 10 : 5;
            const double numberStep = most <= 1 ? 0.2 : scoreStep;
            const double step = names.empty() ? numberStep : 1;
            std::vector<double> positions;
            for (auto tick = std::lround(std::ceil(least / step)); static_cast<double>(tick) * step <= most; ++tick) {
                positions.push_back(static_cast<double>(tick) * step);
            }
            return positions;
        }
    };

    enum class Ink : std::uint8_t { strong, faint };
    enum class Pattern : std::uint8_t { solid, dashed };

    struct Line {
        Point from;
        Point to;
        Ink ink;
        Pattern pattern;
    };

    struct Area {
        std::vector<Point> outline;
        Rgb colour;
    };

    /// Only files show these.
    struct Curve {
        std::string name;
        std::vector<Point> points;
    };

    void addLevel(double y, Ink ink, Pattern pattern) {
        lines.push_back({{horizontal.least, y}, {horizontal.most, y}, ink, pattern});
    }

    void addUpright(double x, Ink ink, Pattern pattern) {
        lines.push_back({{x, vertical.least}, {x, vertical.most}, ink, pattern});
    }

    Axis horizontal;
    Axis vertical;
    std::vector<Area> areas;
    std::vector<Line> lines;
    std::vector<Point> points;
    std::vector<Curve> curves;
    /// Ringed, in the window only.
    std::optional<Point> highlight;
};

}  // namespace cathlens
