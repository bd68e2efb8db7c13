#include "imaging/FrameCache.h"
#include "imaging/Timeline.h"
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

TEST(FrameCache, StaysWithinItsBytesByDroppingTheLeastRecentlyUsed) {
    MemoryFrames source;
    const auto run = source.add(noiseFrames(5, 10));
    FrameCache cache(source, 300);
    for (const int frame : {0, 1, 2, 0, 3, 0}) {
        cache.frame(run, frame);
    }
    EXPECT_EQ(cache.bytesHeld(), 300);
    EXPECT_EQ(source.reads(), 4);
    cache.frame(run, 1);
    EXPECT_EQ(source.reads(), 5);
}

TEST(FrameCache, FetchesARequestedFrameInTheBackground) {
    MemoryFrames source;
    const auto frames = noiseFrames(2);
    const auto run = source.add(frames);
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
