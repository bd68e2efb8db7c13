#pragma once

#include <QWidget>

#include "session/Desk.h"

namespace cathlens {

/// Who is reading, and whether blind.
class ReaderControls : public QWidget {
    Q_OBJECT

public:
    explicit ReaderControls(Desk& desk);

signals:
    /// The keys should go back to the page.
    void named();
};

}  // namespace cathlens
