#include <latch>
#include <set>

#include "imaging/FrameCache.h"
#include "imaging/Loop.h"
#include "support/DicomFile.h"
#include "support/MemoryFrames.h"
#include "support/Support.h"

namespace cathlens::test {
namespace {

TEST(Timeline, FollowsUnevenFrameTimesAndLoops) {
    const Timeline timeline({.frameCount = 3, .frameTimesMs = {0, 20, 100}});
    EXPECT_EQ(timeline.frameAt(Milliseconds(19)), 0);
    EXPECT_EQ(timeline.frameAt(Milliseconds(99)), 1);
    EXPECT_EQ(timeline.frameAt(Milliseconds(149)), 2);
    EXPECT_EQ(timeline.frameAt(Milliseconds(150 * 1000 + 20)), 1);
}

TEST(Timeline, KeepsAFractionalRate) {
    EXPECT_NEAR(Timeline({.frameCount = 2, .frameTimesMs = {0, 133.333}}).framesPerSecond(), 7.5, 1e-3);
}

/// At 10 frames/s.
Loop loopOf(int frames, std::vector<int> rWaveFrames = {}) {
    cathlens::Run run{.frameCount = frames, .rWaveFrames = std::move(rWaveFrames)};
    for (int frame = 0; frame < frames; ++frame) {
        run.frameTimesMs.push_back(100 * frame);
    }
    return Loop(run);
}

std::vector<int> play(Loop& loop, Repeat repeat, int steps) {
    std::vector<int> frames;
    while (std::ssize(frames) < steps) {
        loop.advance(Milliseconds(100), repeat);
        frames.push_back(loop.frame());
    }
    return frames;
}

TEST(Loop, GoesRoundOrSweepsWithinItsRange) {
    Loop loop = loopOf(10);
    loop.moveTo(8);
    EXPECT_EQ(play(loop, Repeat::loop, 4), (std::vector{9, 0, 1, 2}));
    loop.setRange(FrameRange{4, 2});
    EXPECT_EQ(play(loop, Repeat::loop, 4), (std::vector{3, 4, 2, 3}));
    EXPECT_EQ(play(loop, Repeat::sweep, 6), (std::vector{4, 3, 2, 3, 4, 3}));
    EXPECT_EQ(loop.upcoming(1), std::vector{2});
}

TEST(Loop, KeepsToAnotherHeartsPhaseAndStillPlaysToItsOwnEnd) {
    Loop leader = loopOf(23, {3, 13});
    Loop follower = loopOf(50, {2, 10, 18, 27, 35, 44});
    std::set<int> atRWave;
    for (int step = 0; step < 2300; ++step) {
        leader.advance(Milliseconds(10), Repeat::loop);
        follower.matchPhase(leader);
        if (step % 230 == 34 || step % 230 == 134) {
            ASSERT_TRUE(leader.frame() == 3 || leader.frame() == 13);
            atRWave.insert(follower.frame());
        }
    }
    EXPECT_EQ(atRWave, (std::set{10, 18, 27, 35, 44})) << "going round in phase skips part of the first beat";
}

TEST(FrameCache, ServesOtherRunsWhileOneHangs) {
    struct Hanging final : FrameSource {
        cv::Mat frame(const cathlens::Run& run, int /*index*/) override {
            if (run.handle == 1) {
                released.wait();
            }
            return cv::Mat1b(1, 1);
        }
        std::latch released{1};
    } source;
    FrameCache cache(source, 1000);
    const auto hanging = std::make_shared<const cathlens::Run>(cathlens::Run{.handle = 1});
    const auto sound = std::make_shared<const cathlens::Run>(cathlens::Run{.handle = 2});
    for (int frame = 0; frame < 20; ++frame) {
        cache.request(hanging, frame);
    }
    while (!cache.request(sound, 0)) {
        std::this_thread::yield();
    }
    EXPECT_FALSE(cache.request(hanging, 0));
    source.released.count_down();
}

TEST(FrameCache, StaysWithinItsBytesByDroppingTheLeastRecentlyUsed) {
    MemoryFrames source;
    const auto run = source.add(noiseFrames(5, 10));
    const size_t threeFrames = 3 * (100 + FrameCache::bytesOfBookkeeping);
    FrameCache cache(source, threeFrames);
    for (const int frame : {0, 1, 2, 0, 3, 0}) {
        cache.frame(run, frame);
    }
    EXPECT_EQ(cache.bytesHeld(), threeFrames);
    EXPECT_EQ(source.reads(), 4);
    cache.frame(run, 1);
    EXPECT_EQ(source.reads(), 5);
}

TEST(FrameCache, FetchesARequestedFrameInTheBackground) {
    MemoryFrames source;
    const auto frames = noiseFrames(2);
    const auto run = std::make_shared<const cathlens::Run>(source.add(frames));
    FrameCache cache(source, 10'000);
    auto entry = cache.request(run, 1);
    EXPECT_FALSE(entry);
    while (!entry) {
        entry = cache.request(run, 1);
    }
    EXPECT_EQ(entry->pixels.data, frames[1].data);
}

TEST(FrameCache, NeverServesAFrameOfTheFileThatWasThereBefore) {
    MemoryFrames source;
    const auto first = source.add(noiseFrames(1, 8));
    auto second = source.add(noiseFrames(1, 16));
    second.file = first.file;
    FrameCache cache(source, 10'000);
    cache.frame(first, 0);
    EXPECT_EQ(cache.frame(second, 0).rows, 16);
}

}  // namespace
}  // namespace cathlens::test
