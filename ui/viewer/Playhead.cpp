#include "viewer/Playhead.h"

namespace cathlens {
namespace {

constexpr int framesAhead = 8;

}  // namespace

Playhead::Playhead(FrameCache& frames, const Run& run)
    : frames_(frames), run_(std::make_shared<const Run>(run)), loop_(run) {}

void Playhead::setMask(std::optional<int> frame) {
    mask_ = frame;
    isOutdated_ = true;
    emit outdated();
}

void Playhead::setShuttered(bool shuttered) {
    if (shuttered != run_->shuttered && !run_->opening.empty()) {
        auto run = std::make_shared<Run>(*run_);
        run->shuttered = shuttered;
        run_ = run;
        isOutdated_ = true;
        emit outdated();
    }
}

bool Playhead::catchUp() {
    const int due = loop_.frame();
    if (shown_ && shown_->index == due && !isOutdated_) {
        awaited_.reset();
        return true;
    }
    const bool hasArrived = show(due);
    if (hasArrived) {
        awaited_.reset();
    } else if (!awaited_ || show(*awaited_)) {
        awaited_ = due;
    }
    for (const int frame : loop_.upcoming(framesAhead)) {
        frames_.anticipate(run_, frame);
    }
    return hasArrived;
}

bool Playhead::show(int index) {
    // One frame at a time is urgent, or a slow codec would work on a backlog that has gone by.
    auto frame = !awaited_ || index == awaited_ ? frames_.request(run_, index) : frames_.anticipate(run_, index);
    const auto mask = mask_ ? frames_.request(run_, *mask_) : FrameCache::Entry();
    if (!frame || !mask) {
        return false;
    }
    shown_ = {index, mask->failure.empty() ? *frame : *mask, mask_, mask->pixels};
    isOutdated_ = false;
    emit frameShown();
    return true;
}

}  // namespace cathlens
