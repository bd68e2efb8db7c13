#pragma once

#include <QWidget>

#include "session/Session.h"
#include "viewer/Overlay.h"
#include "viewer/Playhead.h"

namespace cathlens {

/// Shows one run, with its window, zoom and pan.
class CinePane : public QWidget {
    Q_OBJECT

public:
    explicit CinePane(Session& session);

    /// Absent empties the pane. The run starts paused.
    void showRun(std::optional<size_t> run);
    [[nodiscard]] std::optional<size_t> run() const { return run_; }
    /// Null while the pane is empty.
    [[nodiscard]] Playhead* playhead() const { return playhead_.get(); }

    void setActive(bool active);
    void setOverlay(Overlay overlay, double opacity);
    void toggleInversion();
    void resetView();

    /// Where the whole picture lies in the pane.
    [[nodiscard]] QRectF pictureArea() const;

signals:
    void activated();
    void enlargementToggled();
    void stepRequested(int frames);
    void frameShown();

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;

private:
    void paintPicture(QPainter& painter, const Playhead::Shown& shown, const cv::Mat1f& heat) const;
    void paintLesions(QPainter& painter, int frame) const;
    void paintCaptions(QPainter& painter, size_t run, int frame) const;

    Session& session_;
    std::optional<size_t> run_;
    std::unique_ptr<Playhead> playhead_;
    bool active_ = false;
    Overlay overlay_ = Overlay::none;
    double opacity_ = 1;

    GreyWindow window_;
    bool inverted_ = false;
    double zoom_ = 1;
    /// In widths of the fitted picture, so that it survives a change of layout.
    QPointF pan_;
    QPointF pressedAt_;
    QPointF draggedTo_;
    int unspentWheel_ = 0;
};

}  // namespace cathlens
