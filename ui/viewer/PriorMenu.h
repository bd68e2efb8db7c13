#pragma once

#include <QMenu>

#include "session/Session.h"

namespace cathlens {

/// Chooses the prior study: among the patient's other open studies, or from disk.
class PriorMenu : public QMenu {
    Q_OBJECT

public:
    PriorMenu(Session& session, QWidget* owner);

private:
    void refill();

    Session& session_;
};

}  // namespace cathlens
