#include "agreement/ChartView.h"

#include <QVTKOpenGLWindow.h>
#include <vtkContextScene.h>  // Registers the OpenGL device that the charts are drawn with.
#include <vtkContextView.h>
#include <vtkGenericOpenGLRenderWindow.h>
#include <vtkRenderer.h>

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

ChartView::ChartView(Drawing drawing) : drawing_(drawing) {
    setMinimumSize(240, 200);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
}

ChartView::~ChartView() = default;

void ChartView::plot(std::span<const ScorePair> pairs) {
    if (!canvas_) {
        canvas_ = std::make_unique<Canvas>();
        auto* surface = new QVTKOpenGLWindow(canvas_->window.Get());
        surface->setFormat(QVTKOpenGLWindow::defaultFormat());
        canvas_->view->SetRenderWindow(canvas_->window);
        const QColor background = palette().window().color();
        canvas_->view->GetRenderer()->SetBackground(background.redF(), background.greenF(), background.blueF());
        newLayout<QVBoxLayout>(this, 0, 0)->addWidget(createWindowContainer(surface));
    }
    drawChart(*canvas_->view->GetScene(), drawing_(pairs),
              {.text = rgbOf(palette().text()),
               .grid = rgbOf(palette().button()),
               .line = rgbOf(palette().brush(QPalette::Disabled, QPalette::Text)),
               .point = rgbOf(palette().highlight()),
               .scale = devicePixelRatioF()});
    canvas_->window->Render();
}

}  // namespace cathlens
