#include "decoding/Decoder.h"

#include <opencv2/core.hpp>

#include "imaging/Display.h"
#include "imaging/Labels.h"
#include "support/DicomFile.h"
#include "support/Support.h"

namespace cathlens::test {
namespace {

using Attributes = std::map<std::string, std::string>;
using Times = std::vector<double>;

class Decoding : public testing::Test {
protected:
    Study describe(const DicomFile& file) {
        return decoder.describe(file.writeTo(scratch.path() / std::to_string(++files)));
    }
    cathlens::Run runOf(const DicomFile& file) { return describe(file).runs.at(0); }
    cathlens::Run runWith(const Attributes& attributes) { return runOf({noiseFrames(3), attributes}); }

    cv::Mat1b shown(const DicomFile& file) {
        const auto run = runOf(file);
        return windowed(decoder.frame(run, 0), run.window);
    }

    /// A stand-in for the helper, since no file is known that crashes or hangs every release of a codec.
    Decoder decoderThatRuns(const std::string& command) {
        const auto script = scratch.write("helper", "#!/bin/sh\n" + command + '\n');
        permissions(script, std::filesystem::perms::owner_all);
        return Decoder(script, std::chrono::seconds(3));
    }

    Scratch scratch;
    Decoder decoder{decoderProgram()};
    int files = 0;
};

TEST_F(Decoding, GivesBackEveryLosslessEncodingExactlyInAnyOrder) {
    using enum DicomFile::Encoding;
    for (const auto encoding : {plain, bigEndian, rle, jpegLossless, jpegFragments, jpegLs}) {
        for (const int highest : {255, 4095}) {
            const auto frames = noiseFrames(20, 47, highest);
            const auto run = runOf({frames, {}, encoding});
            for (const size_t frame : {18U, 3U, 19U, 0U}) {
                EXPECT_EQ(cv::norm(decoder.frame(run, static_cast<int>(frame)), frames[frame]), 0)
                    << static_cast<int>(encoding);
            }
        }
    }
}

TEST_F(Decoding, TakesTimingFromWhatTheIncrementPointerNames) {
    Attributes both{{"FrameTime", "40,0"}, {"FrameTimeVector", R"(0\30\70)"}, {"CineRate", "10"}};
    EXPECT_EQ(runWith(both).frameTimesMs, (Times{0, 40, 80}));
    both["FrameIncrementPointer"] = "(0018,1065)";
    EXPECT_EQ(runWith(both).frameTimesMs, (Times{0, 30, 100}));
    EXPECT_EQ(runWith({{"FrameTime", "0"}, {"CineRate", "10"}}).frameTimesMs, (Times{0, 100, 200}));
    EXPECT_TRUE(runWith({{"FrameDelay", "40"}}).frameTimesMs.empty());
}

TEST_F(Decoding, NamesTheProjectionAndNeverTakesAnEmptyAngleForZero) {
    EXPECT_EQ(projectionOf(runWith({{"PositionerPrimaryAngle", "-31.6"}, {"PositionerSecondaryAngle", "+2"}})),
              "RAO 32 CRA 2");
    EXPECT_EQ(projectionOf(runWith({{"PositionerPrimaryAngle", ""}})), std::nullopt);
}

TEST_F(Decoding, CorrectsTheDetectorsScaleToTheIsocentre) {
    Attributes attributes{{"ImagerPixelSpacing", R"(0.3\0.3)"}, {"PixelSpacing", R"(0\0)"}};
    EXPECT_EQ(present(runWith(attributes).scale).source, Calibration::detector);
    attributes.insert({{"DistanceSourceToDetector", "1200"}, {"DistanceSourceToPatient", "800"}});
    EXPECT_DOUBLE_EQ(present(runWith(attributes).scale).millimetresPerPixel, 0.2);
}

TEST_F(Decoding, DecodesNamesByTheirCharacterSet) {
    const Study study =
        describe({noiseFrames(1), {{"SpecificCharacterSet", "ISO_IR 100"}, {"PatientName", "M\xFCller^Zo\xEB"}}});
    EXPECT_EQ(patientLabel(study.identity), "Müller, Zoë");
}

TEST_F(Decoding, InvertsMonochrome1OnceAndMasksUnusedBits) {
    const cv::Mat1w stored = (cv::Mat1w(1, 2) << 0xF000, 0x5FFF);
    const cv::Mat1b picture =
        shown({{stored}, {{"PhotometricInterpretation", "MONOCHROME1"}, {"PresentationLUTShape", "INVERSE"}}});
    EXPECT_EQ(std::vector<uchar>(picture), (std::vector<uchar>{255, 0}));
}

TEST_F(Decoding, AppliesAShutterAndIgnoresAnInvalidOne) {
    const cv::Mat1b grey(20, 20, 200);
    Attributes attributes{{"WindowCenter", "128"},
                          {"WindowWidth", "256"},
                          {"ShutterShape", "RECTANGULAR"},
                          {"ShutterLeftVerticalEdge", "3"},
                          {"ShutterRightVerticalEdge", "12"},
                          {"ShutterUpperHorizontalEdge", "1"},
                          {"ShutterLowerHorizontalEdge", "5"}};
    EXPECT_EQ(cv::countNonZero(shown({{grey}, attributes})), 50);
    attributes["ShutterRightVerticalEdge"] = "0";
    EXPECT_EQ(cv::countNonZero(shown({{grey}, attributes})), 400);
}

TEST_F(Decoding, TakesTheAutomaticWindowFromTheWholeRun) {
    const auto run = runOf({{cv::Mat1w(8, 8, 1000), cv::Mat1w(8, 8, 200), cv::Mat1w(8, 8, 1500)}});
    EXPECT_EQ(run.window, (GreyWindow{200, 1500}));
}

TEST_F(Decoding, RefusesAHeaderThatLiesAboutItsSize) {
    EXPECT_TRUE(failsWith("the limit is 4096", [&] { runWith({{"Rows", "60000"}}); }));
    EXPECT_TRUE(failsWith("from 1 to 10000", [&] { runWith({{"NumberOfFrames", "2000000000"}}); }));
    EXPECT_TRUE(failsWith("damaged or missing", [&] { runWith({{"NumberOfFrames", "5"}}); }));
}

TEST_F(Decoding, RefusesAWindowThatOverflows) {
    EXPECT_TRUE(failsWith("impossible values", [&] {
        runWith({{"WindowCenter", "0"}, {"WindowWidth", "1e300"}, {"RescaleSlope", "1e-300"}});
    }));
}

TEST_F(Decoding, RefusesToReadAnotherFileAtTheSamePath) {
    const auto run = runWith({});
    DicomFile{noiseFrames(4)}.writeTo(run.file);
    EXPECT_TRUE(failsWith("has changed", [&] { decoder.frame(run, 0); }));
    remove(run.file);
    EXPECT_TRUE(failsWith("ejected", [&] { decoder.frame(run, 0); }));
}

TEST_F(Decoding, ACrashCostsOnlyThatFile) {
    const auto file = runWith({}).file;
    Decoder crashesOnce =
        decoderThatRuns(R"(mkdir "$0.crashed" && kill -KILL $$; exec ")" + decoderProgram().string() + '"');
    EXPECT_TRUE(failsWith("the decoder stopped", [&] { crashesOnce.describe(file); }));
    EXPECT_EQ(crashesOnce.describe(file).runs.size(), 1);
}

TEST_F(Decoding, AHangEndsWithAMessage) {
    EXPECT_TRUE(failsWith("took too long", [&] { decoderThatRuns("exec sleep 600").describe("any"); }));
}

}  // namespace
}  // namespace cathlens::test
