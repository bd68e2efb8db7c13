#pragma once

#include <QWidget>

#include "session/Session.h"

namespace cathlens {

/// Whose study is shown, with a menu of the others when several are open.
class PatientBanner : public QWidget {
    Q_OBJECT

public:
    explicit PatientBanner(Session& session);
};

}  // namespace cathlens
