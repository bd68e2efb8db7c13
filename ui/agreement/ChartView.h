#pragma once

#include <QWidget>

#include "plots/AgreementCharts.h"

namespace cathlens {

/// A VTK chart in a native window of its own. Inside the main window, OpenGL would take over the painting of every
/// widget, which halves the frame rate of the loops where it runs in software.
class ChartView : public QWidget {
public:
    using Drawing = Chart (*)(std::span<const ScorePair>);

    explicit ChartView(Drawing drawing);
    ~ChartView() override;

    /// Starts OpenGL the first time, which takes a moment.
    void plot(std::span<const ScorePair> pairs);

private:
    struct Canvas;

    Drawing drawing_;
    std::unique_ptr<Canvas> canvas_;
};

}  // namespace cathlens
