#pragma once

#include "plots/Chart.h"

class vtkContextScene;  // NOLINT(readability-identifier-naming): VTK's own name.

namespace cathlens {

struct ChartStyle {
    Rgb text{};
    Rgb grid{};
    Rgb line{};
    Rgb point{};
    Rgb highlight{};
    /// Device pixels to a logical one.
    double scale = 1;
};

/// Replaces what the scene holds with the chart.
void drawChart(vtkContextScene& scene, const Chart& chart, const ChartStyle& style);

/// Where a point of the chart that the scene has rendered lies, in its pixels from the bottom left.
Chart::Point placeInScene(vtkContextScene& scene, Chart::Point point);

}  // namespace cathlens
