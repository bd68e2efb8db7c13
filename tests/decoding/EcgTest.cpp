#include "decoding/Decoder.h"
#include "imaging/Heartbeats.h"
#include "support/DicomFile.h"
#include "support/Support.h"

namespace cathlens::test {
namespace {

cathlens::Run runIn(const std::filesystem::path& file) {
    return Decoder(decoderProgram()).describe(file).study.runs.at(0);
}

Ecg ecgOf(const std::vector<std::uint16_t>& samples) {
    return {{samples.begin(), samples.end()}, 250};
}

TEST(Ecg, IsTimedRightlyWhetherItsStepIsPerSecondOrPerFrame) {
    const Scratch folder;
    for (const int step : {250, 10}) {
        const DicomFile file{.frames = noiseFrames(50, 8),
                             .attributes = {{"FrameTime", "40"}, {"RWavePointer", R"(31\11\0\99)"}},
                             .curve = {heartbeatSamples(500, {105, 305}), step, 0x5006}};
        const auto run = runIn(file.writeTo(folder.path() / "run"));
        EXPECT_EQ(present(run.ecg).samplesPerSecond, 250);
        EXPECT_EQ(findRPeaks(present(run.ecg)), (std::vector{Milliseconds(420), Milliseconds(1220)}));
        EXPECT_EQ(run.rWaveFrames, (std::vector{10, 30}));
    }
}

TEST(Ecg, GivesHeartbeatsWhereTheFileMarksNoRWave) {
    const cathlens::Run run{.frameCount = 45, .ecg = ecgOf(heartbeatSamples(750, {100, 300, 600}))};
    EXPECT_DOUBLE_EQ(present(Heartbeats::of(run)).beatAt(Milliseconds(1800)), 1.5);
}

TEST(Ecg, OfNoiseOrAFlatLineHasNoPeaks) {
    EXPECT_TRUE(findRPeaks(ecgOf(heartbeatSamples(2000, {}))).empty());
    EXPECT_TRUE(findRPeaks(ecgOf(std::vector<std::uint16_t>(2000, 2))).empty());
}

using RealEcg = WithRealData;

TEST_F(RealEcg, PeaksLineUpWithRWavePointerToAFrame) {
    for (const char* name : {"0002.DCM", "0003.DCM", "0004.DCM"}) {
        const auto run = runIn(data("vendor/rubo") / name);
        const Timeline timeline(run);
        auto peaks = findRPeaks(present(run.ecg));
        // 0002 starts on the way down from a peak that its pointers leave out.
        std::erase_if(peaks, [&](Milliseconds peak) { return timeline.frameAt(peak) < run.rWaveFrames.front() - 10; });
        ASSERT_EQ(peaks.size(), run.rWaveFrames.size()) << name;
        for (size_t beat = 0; beat < peaks.size(); ++beat) {
            const Milliseconds offset = peaks[beat] - timeline.middleOf(run.rWaveFrames[beat]);
            EXPECT_LT(std::abs(offset.count()), 1000 / timeline.framesPerSecond()) << name;
        }
    }
}

TEST_F(RealEcg, ThatIsFlatGivesNoHeartbeats) {
    const auto run = runIn(data("vendor/philips/I_000000.dcm"));
    EXPECT_EQ(present(run.ecg).samplesPerSecond, 300);
    EXPECT_FALSE(hasSignal(present(run.ecg)) || Heartbeats::of(run));
}

}  // namespace
}  // namespace cathlens::test
