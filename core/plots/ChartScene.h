#pragma once

#include "plots/Chart.h"

class vtkContextScene;  // NOLINT(readability-identifier-naming): VTK's own name.

namespace cathlens {

struct ChartStyle {
    Rgb text{};
    Rgb grid{};
    Rgb line{};
    Rgb point{};
    /// Device pixels to a logical one.
    double scale = 1;
};

/// Replaces what the scene holds with the chart's lines and points. Areas and named ticks are drawn in files only.
void drawChart(vtkContextScene& scene, const Chart& chart, const ChartStyle& style);

}  // namespace cathlens
