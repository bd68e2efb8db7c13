#include "viewer/Conductor.h"

#include "imaging/Pairing.h"
#include "viewer/Playhead.h"

namespace cathlens {

Conductor::Conductor(const ViewChoices& choices, std::function<std::vector<Playhead*>()> playheads)
    : choices_(choices), playheads_(std::move(playheads)) {
    timer_.setTimerType(Qt::PreciseTimer);
    timer_.setInterval(4);
    connect(&timer_, &QTimer::timeout, this, &Conductor::tick);
    sinceTick_.start();
}

void Conductor::setPlaying(bool playing) {
    if (std::exchange(playing_, playing) && !playing) {
        // The reader stopped at what was on screen.
        for (Playhead* playhead : playheads_()) {
            if (const auto& shown = playhead->shown(); shown && shown->index != playhead->loop().frame()) {
                playhead->loop().moveTo(shown->index);
            }
        }
        lockPairs();
    }
    wake();
}

void Conductor::realign() {
    conduct(std::nullopt, choices_.now().inPhase);
    wake();
}

void Conductor::lockPairs() {
    conduct(std::nullopt, /*inPhase=*/false);
    wake();
}

void Conductor::wake() {
    if (!timer_.isActive()) {
        sinceTick_.start();
        timer_.start();
    }
}

void Conductor::tick() {
    const Milliseconds elapsed = sinceTick_.durationElapsed();
    sinceTick_.start();
    if (playing_) {
        conduct(elapsed * choices_.now().speed, choices_.now().inPhase);
    }
    const auto playheads = playheads_();
    const bool allArrived = std::ranges::count_if(playheads, &Playhead::catchUp) == std::ssize(playheads);
    if (allArrived && (!playing_ || playheads.empty())) {
        timer_.stop();
    }
}

void Conductor::conduct(std::optional<Milliseconds> elapsed, bool inPhase) {
    const auto playheads = playheads_();
    for (auto next = playheads.begin(); next != playheads.end(); ++next) {
        Playhead& playhead = **next;
        const auto partner = std::find_if(playheads.begin(), next, [&](const Playhead* earlier) {
            return areBiplanePair(earlier->run(), playhead.run());
        });
        const auto pacemaker = std::find_if(playheads.begin(), next,
                                            [](const Playhead* earlier) { return earlier->loop().hasHeartbeats(); });
        if (partner != next) {
            playhead.loop().matchTime((*partner)->loop());
        } else if (inPhase && pacemaker != next && playhead.loop().hasHeartbeats()) {
            playhead.loop().matchPhase((*pacemaker)->loop());
        } else if (elapsed && playhead.shown()) {
            playhead.loop().advance(*elapsed, choices_.now().sweeps ? Repeat::sweep : Repeat::loop);
        }
    }
}

}  // namespace cathlens
