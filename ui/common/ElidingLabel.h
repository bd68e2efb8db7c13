#pragma once

#include <QLabel>

namespace cathlens {

/// One line of plain text. Where room is short it ends in an ellipsis, and its tooltip has the whole.
class ElidingLabel : public QLabel {
public:
    ElidingLabel(const char* role, const char* objectName);

    [[nodiscard]] QSize minimumSizeHint() const override { return {1, sizeHint().height()}; }

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
};

}  // namespace cathlens
