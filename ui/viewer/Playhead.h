#pragma once

#include <QObject>
#include <QTimer>

#include "imaging/FrameCache.h"
#include "imaging/Timeline.h"

namespace cathlens {

/// Plays one run by the clock. It holds a frame together with its number, so the two can never disagree.
class Playhead : public QObject {
    Q_OBJECT

public:
    struct Shown {
        int index = 0;
        FrameCache::Entry frame;
    };

    Playhead(FrameCache& frames, Run run);

    [[nodiscard]] const Run& run() const { return run_; }
    [[nodiscard]] const Timeline& timeline() const { return timeline_; }
    /// Absent until the first frame has been decoded.
    [[nodiscard]] const std::optional<Shown>& shown() const { return shown_; }
    /// The frame that is shown, or will be once it is decoded.
    [[nodiscard]] int wanted() const { return wanted_; }

    void play();
    /// Stops on the frame that is shown.
    void pause();
    void pauseAt(int frame);

signals:
    void frameShown();

private:
    using Clock = std::chrono::steady_clock;

    void advance();

    FrameCache& frames_;
    Run run_;
    Timeline timeline_;
    /// When the run's first frame began. Absent while paused.
    std::optional<std::chrono::time_point<Clock, Milliseconds>> origin_;
    int wanted_ = 0;
    std::optional<Shown> shown_;
    QTimer timer_;
};

}  // namespace cathlens
