#include "imaging/Loop.h"

#include <algorithm>
#include <cmath>

namespace cathlens {

Loop::Loop(const Run& run) : timeline_(run), heartbeats_(Heartbeats::of(run)) {}

std::vector<int> Loop::upcoming(int count) const {
    const auto [first, last] = played();
    const int length = last - first + 1;
    std::vector<int> frames;
    for (int ahead = 1; ahead <= std::min(count, length - 1); ++ahead) {
        frames.push_back(first + (std::clamp(frame(), first, last) - first + length + (isBackwards_ ? -ahead : ahead)) %
                                     length);
    }
    return frames;
}

void Loop::setRange(std::optional<FrameRange> range) {
    range_.reset();
    if (range) {
        const auto inRun = [&](int frame) { return std::clamp(frame, 0, timeline_.frameCount() - 1); };
        range_ = {inRun(std::min(range->first, range->last)), inRun(std::max(range->first, range->last))};
    }
}

void Loop::moveTo(int frame) {
    const int target = std::clamp(frame, 0, timeline_.frameCount() - 1);
    isBackwards_ = target < this->frame();
    time_ = timeline_.middleOf(target);
}

void Loop::advance(Milliseconds elapsed, Repeat repeat) {
    const auto [first, last] = played();
    // A sweep turns in the middle of its end frames, so that they last no longer than the others.
    const bool sweeps = repeat == Repeat::sweep;
    const Milliseconds start = sweeps ? timeline_.middleOf(first) : timeline_.startOf(first);
    const double length = ((sweeps ? timeline_.middleOf(last) : timeline_.endOf(last)) - start).count();
    if (length <= 0) {
        time_ = start;
        return;
    }
    const double offset = std::clamp((time_ - start).count(), 0.0, length);
    const double travelled = (sweeps && isBackwards_ ? 2 * length - offset : offset) + elapsed.count();
    const double inRound = std::fmod(travelled, sweeps ? 2 * length : length);
    isBackwards_ = inRound > length;
    time_ = start + Milliseconds(isBackwards_ ? 2 * length - inRound : inRound);
}

void Loop::matchTime(const Loop& leader) {
    time_ = std::min(leader.time_, lastMomentOf(timeline_.frameCount() - 1));
    isBackwards_ = leader.isBackwards_;
}

void Loop::matchPhase(const Loop& leader) {
    if (!heartbeats_ || !leader.heartbeats_) {
        return;
    }
    const Milliseconds start = timeline_.startOf(played().first);
    const Milliseconds end = lastMomentOf(played().last);
    const double firstBeat = heartbeats_->beatAt(start);
    const double lastBeat = heartbeats_->beatAt(end);
    double beat = heartbeats_->beatAt(time_);
    beat += std::remainder(leader.heartbeats_->beatAt(leader.time_) - beat, 1);
    // Going round skips whole beats, so that the phase holds.
    if (beat > lastBeat) {
        beat -= std::floor(beat - firstBeat);
    } else if (beat < firstBeat) {
        beat += std::floor(lastBeat - beat);
    }
    time_ = std::clamp(heartbeats_->timeOf(beat), start, end);
    isBackwards_ = leader.isBackwards_;
}

Milliseconds Loop::lastMomentOf(int frame) const {
    return std::max(timeline_.startOf(frame), timeline_.endOf(frame) - Milliseconds(1e-3));
}

}  // namespace cathlens
