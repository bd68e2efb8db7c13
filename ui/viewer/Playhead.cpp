#include "viewer/Playhead.h"

namespace cathlens {
namespace {

constexpr int framesAhead = 4;
constexpr int tickMs = 5;

}  // namespace

Playhead::Playhead(FrameCache& frames, Run run) : frames_(frames), run_(std::move(run)), timeline_(run_) {
    timer_.setTimerType(Qt::PreciseTimer);
    timer_.setInterval(tickMs);
    connect(&timer_, &QTimer::timeout, this, &Playhead::advance);
    timer_.start();
}

void Playhead::play() {
    if (!origin_) {
        origin_ = Clock::now() - timeline_.startOf(wanted_);
        timer_.start();
    }
}

void Playhead::pause() {
    if (origin_) {
        pauseAt(shown_ ? shown_->index : wanted_);
    }
}

void Playhead::pauseAt(int frame) {
    origin_.reset();
    wanted_ = std::clamp(frame, 0, run_.frameCount - 1);
    timer_.start();
    advance();
}

void Playhead::advance() {
    if (origin_) {
        wanted_ = timeline_.frameAt(Clock::now() - *origin_);
    }
    if (shown_ && shown_->index == wanted_) {
        if (!origin_) {
            timer_.stop();
        }
        return;
    }
    // The cache fetches the newest request first, so the frame that is due is asked for last.
    for (int ahead = framesAhead; ahead > 0; --ahead) {
        frames_.request(run_, (wanted_ + ahead) % run_.frameCount);
    }
    if (auto frame = frames_.request(run_, wanted_)) {
        shown_ = {wanted_, std::move(*frame)};
        emit frameShown();
    }
}

}  // namespace cathlens
