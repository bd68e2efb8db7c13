#include "decoding/StudyFinder.h"

#include <format>
#include <opencv2/core.hpp>

#include "imaging/Display.h"
#include "imaging/Pairing.h"
#include "support/DicomFile.h"
#include "support/Support.h"

namespace cathlens::test {
namespace {

namespace fs = std::filesystem;

FoundStudies find(const std::vector<fs::path>& paths) {
    Decoder decoder(decoderProgram());
    return findStudies(paths, decoder);
}

TEST(StudyFinder, ListsUnreadableFilesWithTheirReasonsAndOpensTheRest) {
    const Scratch folder;
    DicomFile{noiseFrames(3)}.writeTo(folder.path() / "a/whole");
    fs::copy(folder.path() / "a/whole", folder.path() / "a/whole again");
    fs::resize_file(DicomFile{noiseFrames(9)}.writeTo(folder.path() / "cut"), 1000);
    std::ignore = folder.write("readme.txt", "Insert the disc");
    fs::create_directory_symlink(folder.path(), folder.path() / "a/loop");

    const FoundStudies found = find({folder.path(), folder.path() / "gone"});
    ASSERT_EQ(found.studies.size(), 1);
    EXPECT_EQ(found.studies[0].runs.size(), 1);
    std::map<std::string, std::string> reasons;
    for (const auto& [file, reason] : found.skipped) {
        reasons[file.filename()] = reason.substr(0, 9);
    }
    EXPECT_EQ(
        reasons,
        (decltype(reasons){
            {"cut", "the file "}, {"gone", "No such f"}, {"readme.txt", "not a DIC"}, {"whole again", "a copy of"}}));
}

TEST(StudyFinder, KeepsPatientsApartEvenUnderOneStudyUid) {
    const Scratch folder;
    DicomFile{noiseFrames(1), {{"PatientID", "1"}}}.writeTo(folder.path() / "a");
    DicomFile{noiseFrames(1), {{"PatientID", "2"}}}.writeTo(folder.path() / "b");
    EXPECT_EQ(find({folder.path()}).studies.size(), 2);
}

TEST(StudyFinder, KeepsApartPeopleWhomAnAnonymiserGaveOneNameAndId) {
    const Scratch folder;
    DicomFile{noiseFrames(1), {{"PatientBirthDate", "19500101"}}}.writeTo(folder.path() / "a");
    DicomFile{noiseFrames(1)}.writeTo(folder.path() / "still");
    EXPECT_EQ(find({folder.path()}).studies.size(), 1);
    DicomFile{noiseFrames(1), {{"PatientBirthDate", "19710101"}}}.writeTo(folder.path() / "b");
    const auto studies = find({folder.path()}).studies;
    ASSERT_EQ(studies.size(), 3);
    EXPECT_NE(studies[0].identity, studies[1].identity);
}

TEST(StudyFinder, OrdersRunsByAcquisitionAndKeepsThoseThatShareAUid) {
    const Scratch folder;
    DicomFile{noiseFrames(1), {{"SeriesNumber", "10"}, {"SOPInstanceUID", "1.2"}}}.writeTo(folder.path() / "a");
    DicomFile{noiseFrames(2), {{"SeriesNumber", "9"}, {"SOPInstanceUID", "1.2"}}}.writeTo(folder.path() / "b");
    const auto runs = find({folder.path()}).studies.at(0).runs;
    ASSERT_EQ(runs.size(), 2);
    EXPECT_EQ(runs[0].file.filename(), "b");
}

/// One file of a series, whose only frame is evenly grey at `number`.
DicomFile frameNumbered(int number, std::map<std::string, std::string> attributes) {
    attributes.insert({{"SeriesInstanceUID", "1.5"}, {"InstanceNumber", std::to_string(number)}});
    return {{cv::Mat1b(8, 8, static_cast<uchar>(number))}, attributes};
}

TEST(StudyFinder, JoinsOneFilePerFrameInOrderAndPartsTheRunsOfASeries) {
    const Scratch folder;
    for (int number = 1; number <= 24; ++number) {
        const std::string time = std::format("{}{:06.3f}", number <= 12 ? "0900" : "0901", 0.04 * number);
        frameNumbered(number, {{"AcquisitionTime", time}}).writeTo(folder.path() / std::to_string(number));
    }
    Decoder decoder(decoderProgram());
    const auto runs = find({folder.path()}).studies.at(0).runs;
    ASSERT_EQ(runs.size(), 2);
    EXPECT_EQ(runs[1].frameCount, 12);
    EXPECT_NEAR(runs[1].frameTimesMs.at(11), 440, 1e-3);
    EXPECT_EQ(runs[0].window, (GreyWindow{1, 13}));
    for (int frame = 0; frame < 12; ++frame) {
        EXPECT_EQ(decoder.frame(runs[0], frame).at<uchar>(0), frame + 1);
    }
}

TEST(StudyFinder, SaysWhenFilesOfARunAreMissingAndKeepsItsTiming) {
    const Scratch folder;
    for (const std::string time : {"090000", "090100"}) {
        for (const int number : {1, 2, 3, 7, 8}) {
            frameNumbered(number, {{"FrameTime", "40"}, {"AcquisitionTime", time}})
                .writeTo(folder.path() / time / std::to_string(number));
        }
    }
    const auto runs = find({folder.path()}).studies.at(0).runs;
    ASSERT_EQ(runs.size(), 2);
    EXPECT_EQ(runs[1].frameTimesMs, (std::vector<double>{0, 40, 80, 240, 280}));
    EXPECT_EQ(runs[1].damage, "3 of the run's 8 files, one for each frame, are missing or damaged");
}

TEST(StudyFinder, LeavesStillsOfOneSeriesApartAndNeverJoinsTwoPatientsFrames) {
    const Scratch folder;
    for (int number = 1; number <= 6; ++number) {
        const std::string name = std::to_string(number);
        frameNumbered(number, {}).writeTo(folder.path() / "bare" / name);
        frameNumbered(number, {{"AcquisitionTime", "090" + name + "00"}}).writeTo(folder.path() / "timed" / name);
        frameNumbered(number, {{"FrameTime", "40"}, {"PositionerPrimaryAngle", name + "0"}})
            .writeTo(folder.path() / "angled" / name);
        frameNumbered(number, {{"FrameTime", "40"}, {"PatientID", number % 2 == 0 ? "A" : "B"}})
            .writeTo(folder.path() / "mixed" / name);
    }
    EXPECT_EQ(find({folder.path() / "bare"}).studies.at(0).runs.size(), 6);
    EXPECT_EQ(find({folder.path() / "timed"}).studies.at(0).runs.size(), 6);
    EXPECT_EQ(find({folder.path() / "angled"}).studies.at(0).runs.size(), 6);
    EXPECT_EQ(find({folder.path() / "mixed"}).studies.at(1).runs.size(), 3);
}

using RealFiles = WithRealData;

TEST_F(RealFiles, ADicomdirOpensItsDisc) {
    const FoundStudies found = find({data("studies/patient-3/DICOMDIR")});
    EXPECT_EQ(found.studies.at(0).runs.size(), 6);
    EXPECT_TRUE(found.skipped.empty());
}

TEST_F(RealFiles, TheNemaFilesDecodeAlikeIfLosslessAndNearlySoIfNot) {
    Decoder decoder(decoderProgram());
    const auto pixelsOf = [&](const std::string& name) {
        return decoder.frame(decoder.describe(data("vendor/nema/XA1_" + name)).study.runs.at(0), 0);
    };
    const cv::Mat plain = pixelsOf("UNC");
    for (const char* name : {"J2KR", "JLSL", "JPLL", "RLE"}) {
        EXPECT_EQ(cv::norm(pixelsOf(name), plain), 0) << name;
    }
    for (const char* name : {"J2KI", "JLSN", "JPLY"}) {
        EXPECT_GT(cv::PSNR(pixelsOf(name), plain, 1023), 45) << name;
    }
}

TEST_F(RealFiles, RubosTwoPlanesAreAPair) {
    const auto runs = find({data("vendor/rubo/0003.DCM"), data("vendor/rubo/0004.DCM")}).studies.at(0).runs;
    EXPECT_TRUE(areBiplanePair(runs.at(0), runs.at(1)));
}

TEST_F(RealFiles, EveryFrameOfTheVendorsRunsDecodes) {
    const FoundStudies found = find({data("vendor/rubo"), data("vendor/philips"), data("vendor/ge")});
    Decoder decoder(decoderProgram());
    int runs = 0;
    for (const Study& study : found.studies) {
        for (const auto& run : study.runs) {
            ++runs;
            EXPECT_EQ(std::ssize(run.frameTimesMs), run.frameCount) << run.file;
            for (int frame = 0; frame < run.frameCount; ++frame) {
                cv::Scalar mean;
                cv::Scalar deviation;
                cv::meanStdDev(windowed(decoder.frame(run, frame), run.window), mean, deviation);
                EXPECT_GT(deviation[0], 5) << run.file << " frame " << frame;
            }
        }
    }
    EXPECT_EQ(runs, 7);
}

}  // namespace
}  // namespace cathlens::test
