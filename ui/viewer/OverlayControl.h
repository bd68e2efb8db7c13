#pragma once

#include <QComboBox>
#include <QSlider>

#include "session/Session.h"
#include "viewer/ViewChoices.h"

namespace cathlens {

/// Chooses what is drawn over the loops. Until a person chooses, it follows the findings as they arrive.
class OverlayControl : public QWidget {
    Q_OBJECT

public:
    OverlayControl(Session& session, ViewChoices& choices);

    void choose(Overlay overlay);
    void toggleHeat();

signals:
    void keyFramesWanted();

private:
    [[nodiscard]] Overlay current() const;
    void refresh();

    Session& session_;
    ViewChoices& choices_;
    QComboBox* choice_ = new QComboBox;
    QSlider* opacity_ = new QSlider(Qt::Horizontal);
    std::optional<Overlay> chosen_;
};

}  // namespace cathlens
