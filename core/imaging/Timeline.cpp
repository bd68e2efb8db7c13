#include "imaging/Timeline.h"

#include <algorithm>
#include <cmath>

namespace cathlens {

Timeline::Timeline(const Run& run) : startsMs_(run.frameTimesMs) {
    constexpr double assumedIntervalMs = 1000 / assumedFramesPerSecond;
    for (auto frame = std::ssize(startsMs_); frame < run.frameCount; ++frame) {
        startsMs_.push_back(static_cast<double>(frame) * assumedIntervalMs);
    }
    const double meanIntervalMs = run.frameCount > 1 ? startsMs_.back() / (run.frameCount - 1) : assumedIntervalMs;
    duration_ = Milliseconds(startsMs_.back() + meanIntervalMs);
}

int Timeline::frameAt(Milliseconds elapsed) const {
    const double inLoop = std::fmod(elapsed.count(), duration_.count());
    return static_cast<int>(std::ranges::upper_bound(startsMs_, inLoop) - startsMs_.begin()) - 1;
}

Milliseconds Timeline::startOf(int frame) const {
    return Milliseconds(startsMs_.at(static_cast<size_t>(frame)));
}

Milliseconds Timeline::endOf(int frame) const {
    return frame + 1 < frameCount() ? startOf(frame + 1) : duration_;
}

double Timeline::framesPerSecond() const {
    return 1000 * static_cast<double>(startsMs_.size()) / duration_.count();
}

}  // namespace cathlens
