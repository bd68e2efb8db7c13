#pragma once

#include <QWidget>

#include "plots/Chart.h"

namespace cathlens {

/// A VTK chart in a native window of its own. Inside the main window, OpenGL would take over the painting of every
/// widget, which halves the frame rate of the loops where it runs in software.
class ChartView : public QWidget {
public:
    /// Gets the positions of the chart's points that lie at one place.
    using Listener = std::function<void(const std::vector<size_t>&)>;

    /// `onHover` gets none when the pointer leaves them.
    ChartView(const QString& objectName, const QString& purpose, Listener onHover = {}, Listener onClick = {});
    ~ChartView() override;

    /// It is drawn once it can be seen. Starting OpenGL then takes a moment.
    void plot(Chart chart);

    bool eventFilter(QObject* watched, QEvent* event) override;

protected:
    void showEvent(QShowEvent* event) override;

private:
    struct Canvas;

    void draw();
    [[nodiscard]] std::vector<size_t> pointsAt(QPointF position) const;

    Listener onHover_;
    Listener onClick_;
    Chart chart_;
    bool isDrawn_ = true;
    std::unique_ptr<Canvas> canvas_;
};

}  // namespace cathlens
