#include "decoding/Decoder.h"

#include <opencv2/core.hpp>

#include "files/Files.h"
#include "imaging/Display.h"
#include "imaging/Labels.h"
#include "jobs/Progress.h"
#include "support/DicomFile.h"
#include "support/Support.h"

namespace cathlens::test {
namespace {

using Attributes = std::map<std::string, std::string>;
using Times = std::vector<double>;

class Decoding : public testing::Test {
protected:
    Study describe(const DicomFile& file) {
        return decoder.describe(file.writeTo(scratch.path() / std::to_string(++files))).study;
    }
    cathlens::Run runOf(const DicomFile& file) { return describe(file).runs.at(0); }
    cathlens::Run runWith(const Attributes& attributes) { return runOf({noiseFrames(3), attributes}); }

    cv::Mat1b shown(const DicomFile& file) {
        const auto run = runOf(file);
        return windowed(decoder.frame(run, 0), run.window);
    }

    /// A stand-in for the helper, since no file is known that crashes or hangs every release of a codec.
    Decoder decoderThatRuns(const std::string& command, const std::stop_token& stop = {}) {
        const auto script = scratch.write("helper", "#!/bin/sh\n" + command + '\n');
        permissions(script, std::filesystem::perms::owner_all);
        return Decoder(script, stop, std::chrono::seconds(3));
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
    for (const char* noCalibration : {R"(0.29999\0.29999)", R"(1\1)"}) {
        attributes["PixelSpacing"] = noCalibration;
        EXPECT_EQ(present(runWith(attributes).scale).source, Calibration::isocenter);
    }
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
    EXPECT_TRUE(failsWith("describes 3168 bytes of pixels, but it has 3072", [&] { runWith({{"Rows", "33"}}); }));
    EXPECT_EQ(runWith({{"NumberOfFrames", "5"}}).damage,
              "the file is damaged or cut short; 3 of its 5 frames are whole");
    EXPECT_TRUE(runOf({noiseFrames(9), {{"NumberOfFrames", "2"}}}).damage.starts_with("it holds more pixels"));
}

TEST_F(Decoding, PlaysTheWholeFramesOfAFileCutAnywhere) {
    using enum DicomFile::Encoding;
    const auto frames = noiseFrames(10, 47, 4095);
    for (const auto encoding : {plain, bigEndian, rle, jpegLossless, jpegFragments, jpegLs}) {
        for (const double kept : {0.27, 0.55, 0.96}) {
            const auto file = DicomFile{frames, {}, encoding}.writeTo(scratch.path() / std::to_string(++files));
            resize_file(file, static_cast<std::uintmax_t>(kept * static_cast<double>(file_size(file))));
            const auto run = decoder.describe(file).study.runs.at(0);
            EXPECT_EQ(run.frameCount, static_cast<int>(10 * kept)) << static_cast<int>(encoding);
            EXPECT_TRUE(run.damage.ends_with("of its 10 frames are whole"));
            EXPECT_EQ(
                cv::norm(decoder.frame(run, run.frameCount - 1), frames.at(static_cast<size_t>(run.frameCount - 1))),
                0);
        }
    }
}

TEST_F(Decoding, ADamagedFrameCostsOnlyThatFrameAndRenumbersNone) {
    const auto frames = noiseFrames(6, 47);
    const auto file = DicomFile{frames, {}, DicomFile::Encoding::jpegLossless}.writeTo(scratch.path() / "run");
    std::string bytes = readFile(file, 1);
    const auto startOf = [&](int frame) {
        size_t start = 0;
        while (frame-- >= 0) {
            start = bytes.find("\xFF\xD8\xFF", start + 1);
        }
        return start;
    };
    bytes.replace(startOf(4) + 500, 2, "\xFF\xD9");
    bytes.replace(startOf(2), 2, "??");
    const auto run = decoder.describe(scratch.write("run", bytes)).study.runs.at(0);
    EXPECT_TRUE(failsWith("frame 3 is damaged", [&] { decoder.frame(run, 2); }));
    EXPECT_TRUE(failsWith("frame 5 is damaged", [&] { decoder.frame(run, 4); }));
    EXPECT_EQ(cv::norm(decoder.frame(run, 3), frames[3]), 0);
    EXPECT_EQ(cv::norm(decoder.frame(run, 5), frames[5]), 0);
}

TEST_F(Decoding, FollowsARotationByIncrementOffsetsOrFunctionalGroups) {
    Attributes attributes{{"PositionerMotion", "DYNAMIC"},
                          {"PositionerPrimaryAngle", "-10"},
                          {"PositionerSecondaryAngle", "5"},
                          {"PositionerPrimaryAngleIncrement", "15"},
                          {"PositionerSecondaryAngleIncrement", R"(0\-4\-25)"}};
    EXPECT_EQ(projectionOf(runWith(attributes), 2), "LAO 20 CAU 20");
    attributes["PositionerMotion"] = "STATIC";
    EXPECT_TRUE(runWith(attributes).rotation.empty());

    Attributes enhanced;
    for (const std::string frame : {"0", "1", "2"}) {
        enhanced["PerFrameFunctionalGroupsSequence[" + frame +
                 "].PositionerPositionSequence[0].PositionerPrimaryAngle"] = frame + "1";
    }
    EXPECT_EQ(projectionOf(runWith(enhanced), 1), "LAO 11");
}

TEST_F(Decoding, ReadsTheShapeOfAPixel) {
    EXPECT_EQ(runWith({{"ImagerPixelSpacing", R"(0.4\0.2)"}}).pixelWidth, 0.5);
    EXPECT_EQ(runWith({{"PixelAspectRatio", R"(1\2)"}}).pixelWidth, 2);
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
    EXPECT_EQ(crashesOnce.describe(file).study.runs.size(), 1);
}

TEST_F(Decoding, AStopEndsTheWaitForACodecAndBlamesNoFile) {
    const auto started = scratch.path() / "started";
    const std::stop_source stop;
    Decoder hanging = decoderThatRuns(std::format("touch '{}'; exec sleep 600", started.string()), stop.get_token());
    const std::jthread stopper([&] {
        while (!exists(started)) {
            std::this_thread::yield();
        }
        stop.request_stop();
    });
    EXPECT_THROW(hanging.describe("any"), Cancelled);
}

TEST_F(Decoding, AHangEndsWithAMessage) {
    EXPECT_TRUE(failsWith("took too long", [&] { decoderThatRuns("exec sleep 600").describe("any"); }));
}

}  // namespace
}  // namespace cathlens::test
