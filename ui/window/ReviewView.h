#pragma once

#include <QWidget>

#include "session/Session.h"

namespace cathlens {

/// Runs, panes and findings, side by side.
class ReviewView : public QWidget {
    Q_OBJECT

public:
    explicit ReviewView(Session& session);

signals:
    void modelsWanted();
};

}  // namespace cathlens
