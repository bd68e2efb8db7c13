#include "plots/ChartScene.h"

#include <vtkAxis.h>
#include <vtkChartXY.h>
#include <vtkContextScene.h>
#include <vtkDoubleArray.h>
#include <vtkPen.h>
#include <vtkPlotPoints.h>
#include <vtkTable.h>
#include <vtkTextProperty.h>

namespace cathlens {
namespace {

void setUp(vtkAxis& axis, const Chart::Axis& range, const ChartStyle& style) {
    const vtkNew<vtkDoubleArray> ticks;
    for (const double tick : range.ticks()) {
        ticks->InsertNextValue(tick);
    }
    axis.SetBehavior(vtkAxis::FIXED);
    axis.SetUnscaledRange(range.least, range.most);
    axis.SetCustomTickPositions(ticks);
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

}  // namespace

void drawChart(vtkContextScene& scene, const Chart& chart, const ChartStyle& style) {
    const vtkNew<vtkChartXY> item;
    scene.ClearItems();
    scene.AddItem(item);
    item->SetInteractive(false);
    setUp(*item->GetAxis(vtkAxis::BOTTOM), chart.horizontal, style);
    setUp(*item->GetAxis(vtkAxis::LEFT), chart.vertical, style);
    for (const auto& [from, to, ink, pattern] : chart.lines) {
        vtkPlot& line = addPlot(*item, vtkChart::LINE, {from, to}, ink == Chart::Ink::strong ? style.text : style.line);
        line.SetWidth(static_cast<float>(1.5 * style.scale));
        line.GetPen()->SetLineType(pattern == Chart::Pattern::solid ? vtkPen::SOLID_LINE : vtkPen::DASH_LINE);
    }
    auto* markers = vtkPlotPoints::SafeDownCast(&addPlot(*item, vtkChart::POINTS, chart.points, style.point));
    markers->SetMarkerStyle(vtkPlotPoints::CIRCLE);
    markers->SetMarkerSize(static_cast<float>(9 * style.scale));
}

}  // namespace cathlens
