#include "analysis/FrameStacks.h"

#include "support/DicomFile.h"
#include "support/MemoryFrames.h"
#include "support/Support.h"

namespace cathlens::test {
namespace {

Run runOf(int frames, double framesPerSecond) {
    return MemoryFrames().add(noiseFrames(frames, 4), 1000 / framesPerSecond);
}

/// "+" for a representative frame, "-" for one that is not, and "." for one with no label.
std::string labelsOf(const Run& run, int keyFrame) {
    std::string marks(static_cast<size_t>(run.frameCount), '.');
    for (const auto [frame, representative] : frameLabelsOf(run, keyFrame)) {
        marks.at(static_cast<size_t>(frame)) = representative ? '+' : '-';
    }
    return marks;
}

std::vector<int> stackOf(int channels, FrameSampling sampling, int keyFrame, double framesPerSecond = 15) {
    return stackAround(keyFrame, runOf(61, framesPerSecond), {.network = {.channels = channels}, .sampling = sampling});
}

TEST(FrameLabels, AreTenEachWayAtFifteenFramesASecondAndScaleWithTheRate) {
    EXPECT_EQ(labelsOf(runOf(45, 15), 22), "----------..+++++++++++++++++++++..----------");
    EXPECT_EQ(labelsOf(runOf(23, 7.5), 10), "-----+++++++++++..-----");
}

TEST(FrameLabels, LeaveOutARunWhoseKeyFrameIsNearAnEnd) {
    EXPECT_TRUE(frameLabelsOf(runOf(45, 15), 19).empty());
    EXPECT_FALSE(frameLabelsOf(runOf(45, 15), 24).empty());
    EXPECT_TRUE(frameLabelsOf(runOf(45, 15), 25).empty());
}

TEST(FrameStack, FollowsEachWayOfSampling) {
    using enum FrameSampling;
    EXPECT_EQ(stackOf(1, fullSequence, 20), std::vector{20});
    EXPECT_EQ(stackOf(5, adjacent, 20), (std::vector{18, 19, 20, 21, 22}));
    EXPECT_EQ(stackOf(3, fullSequence, 20), (std::vector{10, 20, 40}));
    EXPECT_EQ(stackOf(7, fullSequence, 20), (std::vector{5, 10, 15, 20, 30, 40, 50}));
    EXPECT_EQ(stackOf(5, representativeSet, 20), (std::vector{10, 15, 20, 25, 30}));
}

TEST(FrameStack, KeepsItsSpacingInTimeAndRepeatsAnEndFrame) {
    EXPECT_EQ(stackOf(3, FrameSampling::adjacent, 20, 30), (std::vector{18, 20, 22}));
    EXPECT_EQ(stackOf(3, FrameSampling::adjacent, 20, 7.5), (std::vector{19, 20, 21}));
    EXPECT_EQ(stackOf(3, FrameSampling::adjacent, 60), (std::vector{59, 60, 60}));
}

TEST(FrameStack, IsOneOfEightWithoutKeyFrames) {
    const auto stacks = stacksOf(runOf(64, 15), 30, {.usesKeyFrames = false});
    ASSERT_EQ(stacks.size(), 8);
    EXPECT_EQ(stacks.front(), (std::vector{3, 4, 5}));
    EXPECT_EQ(stacks.back(), (std::vector{59, 60, 61}));
}

}  // namespace
}  // namespace cathlens::test
