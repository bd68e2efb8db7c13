#pragma once

#include <chrono>

#include "imaging/Study.h"

namespace cathlens {

using Milliseconds = std::chrono::duration<double, std::milli>;

/// When each frame of a run is on screen.
class Timeline {
public:
    /// For a run whose file gives no timing. The viewer says that it is assumed.
    static constexpr double assumedFramesPerSecond = 15;

    explicit Timeline(const Run& run);

    /// Frame to show at `elapsed`, looping. Chosen from the clock, so a slow paint skips frames and never slows the
    /// heart.
    [[nodiscard]] int frameAt(Milliseconds elapsed) const;
    [[nodiscard]] Milliseconds startOf(int frame) const;
    [[nodiscard]] Milliseconds endOf(int frame) const;
    [[nodiscard]] Milliseconds middleOf(int frame) const { return (startOf(frame) + endOf(frame)) / 2; }
    [[nodiscard]] int frameCount() const { return static_cast<int>(startsMs_.size()); }
    /// The last frame lasts as long as the average one.
    [[nodiscard]] Milliseconds duration() const { return duration_; }
    [[nodiscard]] double framesPerSecond() const;

private:
    std::vector<double> startsMs_;
    Milliseconds duration_{};
};

}  // namespace cathlens
