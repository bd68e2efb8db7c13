#pragma once

#include <QGridLayout>
#include <QLabel>

#include "session/Session.h"

namespace cathlens {

/// The prior study's runs, as thumbnails. It hides when there is no prior.
class PriorRuns : public QWidget {
    Q_OBJECT

public:
    explicit PriorRuns(Session& session);

signals:
    void runChosen(size_t run);

private:
    void showPrior();

    Session& session_;
    QLabel* heading_;
    QGridLayout* grid_;
    Job thumbnails_;
};

}  // namespace cathlens
