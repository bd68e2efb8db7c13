#include "decoding/FrameSeries.h"

#include <cmath>
#include <numeric>
#include <span>

#include "imaging/Limits.h"
#include "language/Translation.h"

namespace cathlens {
namespace {

using Frames = std::span<const SingleFrame>;
using Clock = std::optional<double> PlaceInSeries::*;

// Labs also keep a study's stills in one series. These tell them from the frames of a loop.
constexpr size_t fewestTimedFrames = 4;
constexpr size_t fewestUntimedFrames = 10;
constexpr double longestGapSeconds = 1;
constexpr double greatestTurnDegrees = 6;

constexpr double shortestGapMs = 10;
constexpr double secondsInDay = 24 * 60 * 60;

/// Frames that differ in this are never of one run.
auto kindOf(const SingleFrame& frame) {
    const auto& [run, place] = frame;
    return std::tie(place.seriesUid, place.acquisitionNumber, run.plane, run.rows, run.columns, run.brightestValue);
}

bool isNear(std::optional<double> one, std::optional<double> other, double reach, double period) {
    return one && other ? std::abs(std::remainder(*one - *other, period)) <= reach : one == other;
}

bool follows(const SingleFrame& before, const SingleFrame& after) {
    // Content Time may be when a converter wrote the file, so it counts only where there is no other.
    const Clock clock = before.place.acquisitionTime ? &PlaceInSeries::acquisitionTime : &PlaceInSeries::contentTime;
    const bool isOrdered =
        before.run.instanceNumber != after.run.instanceNumber || before.place.*clock != after.place.*clock;
    return !before.place.seriesUid.empty() && kindOf(before) == kindOf(after) && isOrdered &&
           isNear(before.place.*clock, after.place.*clock, longestGapSeconds, secondsInDay) &&
           isNear(before.run.primaryAngle, after.run.primaryAngle, greatestTurnDegrees, 360) &&
           isNear(before.run.secondaryAngle, after.run.secondaryAngle, greatestTurnDegrees, 360);
}

/// Empty unless the clock advances from each frame to the next, as a cine's does.
std::vector<double> timesByClock(Frames frames, Clock clock) {
    std::vector<double> times;
    const auto first = frames.front().place.*clock;
    for (const SingleFrame& frame : frames) {
        const auto seconds = frame.place.*clock;
        if (!first || !seconds) {
            return {};
        }
        const double time = 1000 * std::remainder(*seconds - *first, secondsInDay);
        if (!times.empty() && time - times.back() < shortestGapMs) {
            return {};
        }
        times.push_back(time);
    }
    return times;
}

/// Each frame's place among those that were recorded, from 0. Some machines number in tens.
std::vector<std::int64_t> positionsOf(Frames frames) {
    std::vector<std::int64_t> positions;
    std::int64_t step = 0;
    for (const SingleFrame& frame : frames) {
        positions.push_back(std::int64_t{frame.run.instanceNumber.value_or(0)} -
                            frames.front().run.instanceNumber.value_or(0));
        step = std::gcd(step, positions.back());
    }
    if (step > 0 && std::ranges::adjacent_find(positions, std::greater_equal()) == positions.end()) {
        std::ranges::for_each(positions, [&](std::int64_t& position) { position /= step; });
    } else {
        std::iota(positions.begin(), positions.end(), 0);
    }
    return positions;
}

std::vector<double> timesOf(Frames frames) {
    std::vector<double> times = timesByClock(frames, &PlaceInSeries::acquisitionTime);
    if (const auto interval = frames.front().place.frameIntervalMs; interval && times.empty()) {
        std::ranges::transform(positionsOf(frames), std::back_inserter(times),
                               [&](std::int64_t position) { return static_cast<double>(position) * *interval; });
    }
    return times.empty() ? timesByClock(frames, &PlaceInSeries::contentTime) : times;
}

Run joined(Frames frames) {
    Run run = frames.front().run;
    run.frameCount = static_cast<int>(frames.size());
    run.frameTimesMs = timesOf(frames);
    if (const std::int64_t recorded = positionsOf(frames).back() + 1; recorded > run.frameCount) {
        run.damage = translated("{} of the run's {} files, one for each frame, are missing or damaged",
                                recorded - run.frameCount, recorded);
    }
    run.ecg.reset();  // It was fitted to one frame.
    run.rWaveFrames.clear();
    for (const auto& [frame, place] : frames) {
        run.frameFiles.push_back({frame.file, frame.fileStamp});
        run.rotation.push_back({frame.primaryAngle, frame.secondaryAngle});
        run.window = {std::min(run.window.black, frame.window.black), std::max(run.window.white, frame.window.white)};
        run.hasBurnedInDetails = run.hasBurnedInDetails || frame.hasBurnedInDetails;
    }
    if (std::ranges::count(run.rotation, run.rotation.front()) == run.frameCount) {
        run.rotation.clear();
    }
    return run;
}

}  // namespace

std::vector<Run> joinFrames(std::vector<SingleFrame> frames) {
    std::ranges::sort(frames, {}, [](const SingleFrame& frame) {
        return std::tuple_cat(kindOf(frame),
                              std::tie(frame.place.acquisitionTime, frame.run.instanceNumber, frame.place.contentTime));
    });
    std::vector<Run> runs;
    for (Frames rest = frames; !rest.empty();) {
        size_t count = 1;
        while (count < std::min<size_t>(rest.size(), mostFramesInRun) && follows(rest[count - 1], rest[count])) {
            ++count;
        }
        if (count >= (timesOf(rest.first(count)).empty() ? fewestUntimedFrames : fewestTimedFrames)) {
            runs.push_back(joined(rest.first(count)));
        } else {
            std::ranges::transform(rest.first(count), std::back_inserter(runs), &SingleFrame::run);
        }
        rest = rest.subspan(count);
    }
    return runs;
}

}  // namespace cathlens
