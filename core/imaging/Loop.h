#pragma once

#include "imaging/Heartbeats.h"

namespace cathlens {

/// A sweep plays forwards and then backwards.
enum class Repeat : std::uint8_t { loop, sweep };

/// Both ends are included.
struct FrameRange {
    int first = 0;
    int last = 0;

    bool operator==(const FrameRange&) const = default;
};

/// A position in a run, and the ways in which it moves. It goes by time, so that a slow paint skips frames and never
/// slows the heart.
class Loop {
public:
    explicit Loop(const Run& run);

    [[nodiscard]] const Timeline& timeline() const { return timeline_; }
    [[nodiscard]] int frame() const { return timeline_.frameAt(time_); }
    [[nodiscard]] bool hasHeartbeats() const { return heartbeats_.has_value(); }
    /// Absent when the whole run plays.
    [[nodiscard]] std::optional<FrameRange> range() const { return range_; }
    /// The frames that come next, soonest first.
    [[nodiscard]] std::vector<int> upcoming(int count) const;

    /// The ends may be in either order.
    void setRange(std::optional<FrameRange> range);
    /// The range does not bind a reader who steps.
    void moveTo(int frame);
    void advance(Milliseconds elapsed, Repeat repeat);
    /// To the same moment, as the two planes of a biplane run are shown.
    void matchTime(const Loop& leader);
    /// To the nearest moment in the range at the leader's phase of the heartbeat. Both must have heartbeats.
    void matchPhase(const Loop& leader);

private:
    [[nodiscard]] FrameRange played() const { return range_.value_or(FrameRange{0, timeline_.frameCount() - 1}); }
    /// A frame's end belongs to the next frame.
    [[nodiscard]] Milliseconds lastMomentOf(int frame) const;

    Timeline timeline_;
    std::optional<Heartbeats> heartbeats_;
    std::optional<FrameRange> range_;
    Milliseconds time_{};
    bool isBackwards_ = false;
};

}  // namespace cathlens
