#pragma once

#include <QCheckBox>

#include "common/Widgets.h"
#include "session/Session.h"

namespace cathlens {

/// A run's thumbnail, projection and verdict, with the controls that correct it.
class RunCard : public QFrame {
    Q_OBJECT

public:
    static constexpr int thumbnailSide = 76;

    RunCard(Session& session, size_t run);

    void setThumbnail(const QImage& image);
    void setActive(bool active);
    void refresh();

signals:
    void chosen();

protected:
    void mousePressEvent(QMouseEvent* event) override;

private:
    QToolButton* newSideButton(Side side);
    QToolButton* newMoreButton();
    void amendChoice(const std::function<void(RunChoice&)>& change);

    Session& session_;
    size_t run_;
    std::string runId_;
    QLabel* thumbnail_ = new QLabel;
    QLabel* keyFrame_ = newLabel("note", {}, "keyFrame");
    QLabel* reason_ = newParagraph("warning", {}, "reason");
    QToolButton* left_;
    QToolButton* right_;
    QCheckBox* use_ = new QCheckBox(tr("Use"));
    QAction* graft_ = nullptr;
    QAction* intervention_ = nullptr;
};

}  // namespace cathlens
