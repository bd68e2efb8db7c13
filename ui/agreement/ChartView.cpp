#include "agreement/ChartView.h"

#include <QVTKOpenGLWindow.h>
#include <vtkContextScene.h>  // Registers the OpenGL device that the charts are drawn with.
#include <vtkContextView.h>
#include <vtkGenericOpenGLRenderWindow.h>
#include <vtkRenderer.h>

#include <QMouseEvent>

#include "common/Widgets.h"
#include "plots/ChartScene.h"

namespace cathlens {
namespace {

Rgb rgbOf(const QBrush& brush) {
    const QColor colour = brush.color();
    return {static_cast<uint8_t>(colour.red()), static_cast<uint8_t>(colour.green()),
            static_cast<uint8_t>(colour.blue())};
}

}  // namespace

struct ChartView::Canvas {
    vtkNew<vtkGenericOpenGLRenderWindow> window;
    vtkNew<vtkContextView> view;
};

ChartView::ChartView(const QString& objectName, const QString& purpose, Listener onHover, Listener onClick)
    : onHover_(std::move(onHover)), onClick_(std::move(onClick)) {
    setObjectName(objectName);
    setAccessibleName(purpose);
    setMinimumSize(240, 200);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
}

ChartView::~ChartView() = default;

void ChartView::plot(Chart chart) {
    chart_ = std::move(chart);
    isDrawn_ = false;
    draw();
}

void ChartView::showEvent(QShowEvent* /*event*/) {
    draw();
}

bool ChartView::eventFilter(QObject* /*watched*/, QEvent* event) {
    const auto* mouse = dynamic_cast<QMouseEvent*>(event);
    if (onHover_ && (event->type() == QEvent::MouseMove || event->type() == QEvent::Leave)) {
        onHover_(mouse ? pointsAt(mouse->position()) : std::vector<size_t>());
    } else if (onClick_ && event->type() == QEvent::MouseButtonRelease && mouse->button() == Qt::LeftButton) {
        onClick_(pointsAt(mouse->position()));
    }
    return mouse != nullptr;
}

std::vector<size_t> ChartView::pointsAt(QPointF position) const {
    vtkContextScene& scene = *canvas_->view->GetScene();
    const Chart::Point origin = placeInScene(scene, {0, 0});
    const Chart::Point unit = placeInScene(scene, {1, 1});
    const QPointF pointer = QPointF(position.x(), height() - position.y()) * devicePixelRatioF();
    double least = 9 * devicePixelRatioF();
    std::vector<size_t> nearest;
    for (size_t index = 0; index < chart_.points.size(); ++index) {
        const auto [x, y] = chart_.points[index];
        const double distance =
            std::hypot(std::lerp(origin.x, unit.x, x) - pointer.x(), std::lerp(origin.y, unit.y, y) - pointer.y());
        if (distance < least) {
            least = distance;
            nearest.clear();
        }
        if (distance == least) {
            nearest.push_back(index);
        }
    }
    return nearest;
}

void ChartView::draw() {
    if (!isVisible() || std::exchange(isDrawn_, true)) {
        return;
    }
    if (!canvas_) {
        canvas_ = std::make_unique<Canvas>();
        auto* surface = new QVTKOpenGLWindow(canvas_->window.Get());
        surface->setFormat(QVTKOpenGLWindow::defaultFormat());
        surface->installEventFilter(this);
        canvas_->view->SetRenderWindow(canvas_->window);
        const QColor background = palette().window().color();
        canvas_->view->GetRenderer()->SetBackground(background.redF(), background.greenF(), background.blueF());
        newLayout<QVBoxLayout>(this, 0, 0)->addWidget(createWindowContainer(surface));
    }
    drawChart(*canvas_->view->GetScene(), chart_,
              {.text = rgbOf(palette().text()),
               .grid = rgbOf(palette().button()),
               .line = rgbOf(palette().brush(QPalette::Disabled, QPalette::Text)),
               .point = rgbOf(palette().highlight()),
               .highlight = rgbOf(palette().brightText()),
               .scale = devicePixelRatioF()});
    canvas_->window->Render();
}

}  // namespace cathlens
