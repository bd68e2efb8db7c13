#pragma once

#include <QMenu>

#include "session/Session.h"

namespace cathlens {

/// What was opened last, newest first.
class RecentStudies : public QMenu {
    Q_OBJECT

public:
    RecentStudies(Session& session, QWidget* owner);

signals:
    void chosen(const QStringList& paths);

private:
    void remember(const std::vector<std::filesystem::path>& paths);
    void refill();

    Session& session_;
};

}  // namespace cathlens
