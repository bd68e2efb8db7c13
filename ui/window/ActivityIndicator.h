#pragma once

#include <QWidget>

#include "session/Session.h"

namespace cathlens {

/// What the session is busy with, and the way to cancel it.
class ActivityIndicator : public QWidget {
    Q_OBJECT

public:
    explicit ActivityIndicator(Session& session);
};

}  // namespace cathlens
