#include "plots/ChartScene.h"

#include <vtkAxis.h>
#include <vtkChartXY.h>
#include <vtkContextScene.h>
#include <vtkDoubleArray.h>
#include <vtkPen.h>
#include <vtkPlotPoints.h>
#include <vtkStringArray.h>
#include <vtkTable.h>
#include <vtkTextProperty.h>

#include <map>
#include <regex>
#include <set>

namespace cathlens {
namespace {

void setUp(vtkAxis& axis, const Chart::Axis& range, const ChartStyle& style) {
    const vtkNew<vtkDoubleArray> ticks;
    for (const double tick : range.ticks()) {
        ticks->InsertNextValue(tick);
    }
    axis.SetBehavior(vtkAxis::FIXED);
    axis.SetUnscaledRange(range.least, range.most);
    const vtkNew<vtkStringArray> names;
    for (const std::string& name : range.names) {
        // VTK would set what lies between two dollar signs as a formula, and a bar would split it in columns.
        names->InsertNextValue(std::regex_replace(name, std::regex("[$|]"), " "));
    }
    axis.SetCustomTickPositions(ticks, range.names.empty() ? nullptr : names.Get());
    axis.SetTitle(range.title);
    axis.GetPen()->SetColor(style.line[0], style.line[1], style.line[2]);
    axis.GetGridPen()->SetColor(style.grid[0], style.grid[1], style.grid[2]);
    for (vtkTextProperty* text : {axis.GetTitleProperties(), axis.GetLabelProperties()}) {
        text->SetColor(style.text[0] / 255.0, style.text[1] / 255.0, style.text[2] / 255.0);
        text->SetFontSize(13);
        text->BoldOff();
    }
}

vtkPlot& addPlot(vtkChartXY& chart, int kind, const std::vector<Chart::Point>& points, Rgb colour) {
    const vtkNew<vtkDoubleArray> xs;
    const vtkNew<vtkDoubleArray> ys;
    xs->SetName("x");
    ys->SetName("y");
    for (const auto [x, y] : points) {
        xs->InsertNextValue(x);
        ys->InsertNextValue(y);
    }
    const vtkNew<vtkTable> table;
    table->AddColumn(xs);
    table->AddColumn(ys);
    vtkPlot& plot = *chart.AddPlot(kind);
    plot.SetInputData(table, 0, 1);
    plot.SetColor(colour[0], colour[1], colour[2], 255);
    return plot;
}

/// Every area here is one upright stretch at each x.
void addArea(vtkChartXY& chart, const Chart::Area& area) {
    std::map<double, std::pair<double, double>> stretches;
    for (const auto [x, y] : area.outline) {
        auto& [low, high] = stretches.try_emplace(x, y, y).first->second;
        low = std::min(low, y);
        high = std::max(high, y);
    }
    if (stretches.size() < 2) {
        return;
    }
    const vtkNew<vtkTable> table;
    const std::array<vtkNew<vtkDoubleArray>, 3> columns;
    std::vector<std::pair<double, std::pair<double, double>>> rows(stretches.begin(), stretches.end());
    rows.push_back(rows.back());  // VTK draws nothing from only two.
    for (const auto& [x, stretch] : rows) {
        columns[0]->InsertNextValue(x);
        columns[1]->InsertNextValue(stretch.first);
        columns[2]->InsertNextValue(stretch.second);
    }
    vtkPlot& plot = *chart.AddPlot(vtkChart::AREA);
    for (int index = 0; const auto& column : columns) {
        column->SetName(std::to_string(index).c_str());
        table->AddColumn(column);
        plot.SetInputArray(index++, column->GetName());
    }
    plot.SetInputData(table);
    plot.SetColor(area.colour[0], area.colour[1], area.colour[2], 56);
    plot.GetPen()->SetLineType(vtkPen::NO_PEN);
}

void addMarkers(vtkChartXY& chart, const std::vector<Chart::Point>& points, Rgb colour, double size) {
    auto* markers = vtkPlotPoints::SafeDownCast(&addPlot(chart, vtkChart::POINTS, points, colour));
    markers->SetMarkerStyle(vtkPlotPoints::CIRCLE);
    markers->SetMarkerSize(static_cast<float>(size));
}

}  // namespace

void drawChart(vtkContextScene& scene, const Chart& chart, const ChartStyle& style) {
    const vtkNew<vtkChartXY> item;
    scene.ClearItems();
    scene.AddItem(item);
    item->SetInteractive(false);
    setUp(*item->GetAxis(vtkAxis::BOTTOM), chart.horizontal, style);
    setUp(*item->GetAxis(vtkAxis::LEFT), chart.vertical, style);
    for (const Chart::Area& area : chart.areas) {
        addArea(*item, area);
    }
    for (const auto& [from, to, ink, pattern] : chart.lines) {
        vtkPlot& line = addPlot(*item, vtkChart::LINE, {from, to}, ink == Chart::Ink::strong ? style.text : style.line);
        line.SetWidth(static_cast<float>(1.5 * style.scale));
        line.GetPen()->SetLineType(pattern == Chart::Pattern::solid ? vtkPen::SOLID_LINE : vtkPen::DASH_LINE);
    }
    const std::set distinct(chart.points.begin(), chart.points.end());
    if (!distinct.empty()) {
        addMarkers(*item, {distinct.begin(), distinct.end()}, style.point,
                   (distinct.size() > 500 ? 4 : 9) * style.scale);
    }
    if (chart.highlight) {
        addMarkers(*item, {*chart.highlight}, style.highlight, 17 * style.scale);
        addMarkers(*item, {*chart.highlight}, style.point, 9 * style.scale);
    }
}

Chart::Point placeInScene(vtkContextScene& scene, Chart::Point point) {
    auto* chart = vtkChartXY::SafeDownCast(scene.GetItem(0));
    const auto along = [&](int side, int coordinate, double value) {
        vtkAxis& axis = *chart->GetAxis(side);
        return std::lerp(double{axis.GetPoint1()[coordinate]}, double{axis.GetPoint2()[coordinate]},
                         (value - axis.GetMinimum()) / (axis.GetMaximum() - axis.GetMinimum()));
    };
    return {along(vtkAxis::BOTTOM, 0, point.x), along(vtkAxis::LEFT, 1, point.y)};
}

}  // namespace cathlens
