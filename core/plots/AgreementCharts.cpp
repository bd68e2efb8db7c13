#include "plots/AgreementCharts.h"

#include <vtkAxis.h>
#include <vtkChartXY.h>
#include <vtkContextScene.h>
#include <vtkDoubleArray.h>
#include <vtkPen.h>
#include <vtkPlotPoints.h>
#include <vtkTable.h>
#include <vtkTextProperty.h>

#include <algorithm>
#include <cmath>

#include "clinical/Points.h"

namespace cathlens {
namespace {

struct Point {
    double x;
    double y;
};

struct Axis {
    const char* title;
    double least;
    double most;
};

class Chart {
public:
    Chart(vtkContextScene& scene, const Axis& horizontal, const Axis& vertical, const ChartStyle& style)
        : horizontal_(horizontal), vertical_(vertical), style_(style) {
        scene.ClearItems();
        scene.AddItem(chart_);
        chart_->SetInteractive(false);
        setUp(*chart_->GetAxis(vtkAxis::BOTTOM), horizontal);
        setUp(*chart_->GetAxis(vtkAxis::LEFT), vertical);
    }

    void addLine(Point from, Point to, Rgb colour, int pattern) {
        vtkPlot& line = add(vtkChart::LINE, {from, to}, colour);
        line.SetWidth(static_cast<float>(1.5 * style_.scale));
        line.GetPen()->SetLineType(pattern);
    }

    void addLevel(double y, Rgb colour, int pattern) {
        addLine({horizontal_.least, y}, {horizontal_.most, y}, colour, pattern);
    }

    void addUpright(double x, Rgb colour, int pattern) {
        addLine({x, vertical_.least}, {x, vertical_.most}, colour, pattern);
    }

    void addPoints(const std::vector<Point>& points) {
        auto* markers = vtkPlotPoints::SafeDownCast(&add(vtkChart::POINTS, points, style_.point));
        markers->SetMarkerStyle(vtkPlotPoints::CIRCLE);
        markers->SetMarkerSize(static_cast<float>(9 * style_.scale));
    }

private:
    void setUp(vtkAxis& axis, const Axis& range) const {
        // Ticks at round scores, with a margin so that a score of 0 is not cut in half by the axis.
        const double step = range.most - range.least > 30 ? 10 : 5;
        const vtkNew<vtkDoubleArray> ticks;
        for (auto tick = std::lround(std::ceil(range.least / step)); static_cast<double>(tick) * step <= range.most;
             ++tick) {
            ticks->InsertNextValue(static_cast<double>(tick) * step);
        }
        axis.SetBehavior(vtkAxis::FIXED);
        axis.SetUnscaledRange(range.least, range.most);
        axis.SetCustomTickPositions(ticks);
        axis.SetTitle(range.title);
        axis.GetPen()->SetColor(style_.line[0], style_.line[1], style_.line[2]);
        axis.GetGridPen()->SetColor(style_.grid[0], style_.grid[1], style_.grid[2]);
        for (vtkTextProperty* text : {axis.GetTitleProperties(), axis.GetLabelProperties()}) {
            text->SetColor(style_.text[0] / 255.0, style_.text[1] / 255.0, style_.text[2] / 255.0);
            text->SetFontSize(13);
            text->BoldOff();
        }
    }

    vtkPlot& add(int kind, const std::vector<Point>& points, Rgb colour) {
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
        vtkPlot& plot = *chart_->AddPlot(kind);
        plot.SetInputData(table, 0, 1);
        plot.SetColor(colour[0], colour[1], colour[2], 255);
        return plot;
    }

    vtkNew<vtkChartXY> chart_;
    Axis horizontal_;
    Axis vertical_;
    ChartStyle style_;
};

/// Always far enough to show all three bands.
Axis scoreAxis(const char* title, std::span<const ScorePair> pairs) {
    double highest = 38;
    for (const ScorePair& pair : pairs) {
        highest = std::max({highest, pair.reference, pair.other});
    }
    return {title, -0.03 * highest, 1.06 * highest};
}

}  // namespace

void drawBlandAltman(vtkContextScene& scene, std::span<const ScorePair> pairs, const ChartStyle& style) {
    const Agreement agreement = std::ssize(pairs) >= fewestPairsForLimits ? agreementOf(pairs) : Agreement{};
    std::vector<Point> points;
    double reach = std::max({10.0, -agreement.lower.value_or(0), agreement.upper.value_or(0)});
    for (const ScorePair& pair : pairs) {
        points.push_back({pair.mean(), pair.difference()});
        reach = std::max(reach, std::abs(pair.difference()));
    }
    Chart chart(scene, scoreAxis("Mean of the two scores", pairs), {"Difference, points", -1.12 * reach, 1.12 * reach},
                style);
    chart.addLevel(0, style.line, vtkPen::SOLID_LINE);
    if (agreement.bias && agreement.lower && agreement.upper) {
        chart.addLevel(*agreement.bias, style.text, vtkPen::SOLID_LINE);
        chart.addLevel(*agreement.lower, style.text, vtkPen::DASH_LINE);
        chart.addLevel(*agreement.upper, style.text, vtkPen::DASH_LINE);
    }
    chart.addPoints(points);
}

void drawScatter(vtkContextScene& scene, std::span<const ScorePair> pairs, const ChartStyle& style) {
    const Axis reference = scoreAxis("Reference score", pairs);
    Chart chart(scene, reference, scoreAxis("Compared score", pairs), style);
    for (const double boundary : {topOfLowBand, topOfIntermediateBand}) {
        chart.addLevel(boundary, style.line, vtkPen::DASH_LINE);
        chart.addUpright(boundary, style.line, vtkPen::DASH_LINE);
    }
    chart.addLine({0, 0}, {reference.most, reference.most}, style.text, vtkPen::SOLID_LINE);
    std::vector<Point> points;
    std::ranges::transform(pairs, std::back_inserter(points),
                           [](const ScorePair& pair) { return Point{pair.reference, pair.other}; });
    chart.addPoints(points);
}

}  // namespace cathlens
