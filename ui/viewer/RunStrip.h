#pragma once

#include "viewer/RunCard.h"
#include "viewer/RunPlace.h"

namespace cathlens {

/// The study's runs, grouped by artery and in acquisition order; the prior's; and the files that did not open.
class RunStrip : public QWidget {
    Q_OBJECT

public:
    explicit RunStrip(Session& session);

    void markActive(std::optional<size_t> run);

signals:
    void runChosen(RunPlace place);

private:
    struct Group {
        QLabel* heading;
        QVBoxLayout* cards;
    };

    void showStudy();
    void showSkipped();
    void refresh();
    void loadThumbnails();

    Session& session_;
    std::vector<Group> groups_;
    QVBoxLayout* skipped_;
    std::vector<RunCard*> cards_;
    /// The frame that each card shows.
    std::map<size_t, int> thumbnailFrames_;
    Job thumbnails_;
};

}  // namespace cathlens
