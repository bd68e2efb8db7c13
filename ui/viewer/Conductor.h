#pragma once

#include <QElapsedTimer>
#include <QTimer>

#include "viewer/ViewChoices.h"

namespace cathlens {

class Playhead;

/// The one clock that all panes play by. It keeps biplane pairs together and, if chosen, heartbeats in phase.
class Conductor : public QObject {
    Q_OBJECT

public:
    /// `playheads` gives the one that leads first.
    Conductor(const ViewChoices& choices, std::function<std::vector<Playhead*>()> playheads);

    [[nodiscard]] bool isPlaying() const { return playing_; }
    void setPlaying(bool playing);

    /// After the leader was moved by hand, so that the others follow.
    void realign();
    /// After each was moved by hand. Only biplane partners follow.
    void lockPairs();
    /// Shows what has been moved or changed.
    void wake();

private:
    void tick();
    void conduct(std::optional<Milliseconds> elapsed, bool inPhase);

    const ViewChoices& choices_;
    std::function<std::vector<Playhead*>()> playheads_;
    bool playing_ = true;
    QTimer timer_;
    QElapsedTimer sinceTick_;
};

}  // namespace cathlens
