#pragma once

#include "viewer/RunCard.h"

namespace cathlens {

/// The study's runs, grouped by artery and in acquisition order, and the files that could not be opened.
class RunStrip : public QWidget {
    Q_OBJECT

public:
    explicit RunStrip(Session& session);

    void markActive(std::optional<size_t> run);

signals:
    void runChosen(size_t run);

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
