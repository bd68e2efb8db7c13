#pragma once

#include "viewer/CinePane.h"

class QMouseEvent;
class QWheelEvent;

namespace cathlens {

/// What the mouse does in a pane, which owns it.
class PaneGestures : public QObject {
    Q_OBJECT

public:
    PaneGestures(CinePane& pane, const ViewChoices& choices);

    bool eventFilter(QObject* watched, QEvent* event) override;

signals:
    void activated();
    void enlargementToggled();
    void stepRequested(int frames);
    /// It also asks for a pause.
    void seekRequested(int frame);
    void pinned(const Pin& pin);

private:
    void takeUpTool();
    void press(const QMouseEvent& event);
    void doubleClick(const QMouseEvent& event);
    void move(const QMouseEvent& event);
    void dragWithTool(QPointF to, QPointF moved);
    void release(const QMouseEvent& event);
    void turnWheel(const QWheelEvent& event);
    void placeLoupe(QPointF at);

    [[nodiscard]] std::optional<VesselContour> traceVessel(cv::Point2d from, cv::Point2d to) const;
    /// How many of the picture's pixels a hand may be off by.
    [[nodiscard]] double reach() const;

    CinePane& pane_;
    const ViewChoices& choices_;
    Tool tool_ = Tool::contrast;
    QPointF pressedAt_;
    QPointF draggedTo_;
    int unspentWheel_ = 0;
};

}  // namespace cathlens
