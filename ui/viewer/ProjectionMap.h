#pragma once

#include <QWidget>

#include "session/Session.h"

namespace cathlens {

/// Where the C-arm stood for each run: RAO to the left, and cranial at the top. The left coronary's runs are round and
/// the right's square. It hides when no run has angles.
class ProjectionMap : public QWidget {
    Q_OBJECT

public:
    explicit ProjectionMap(Session& session);

    void markActive(std::optional<size_t> run, int frame);
    /// Absent unless both angles are known.
    [[nodiscard]] std::optional<QPointF> placeOf(size_t run, int frame) const;

signals:
    void runChosen(size_t run);

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;

private:
    void showStudy();
    [[nodiscard]] QRectF chart() const;
    [[nodiscard]] std::optional<QPointF> markOf(size_t run) const;
    void paintRun(QPainter& painter, size_t run) const;

    Session& session_;
    /// The angles at the chart's right and top edges.
    QSizeF reach_;
    std::optional<size_t> active_;
    int activeFrame_ = 0;
};

}  // namespace cathlens
