#include "decoding/StudyFinder.h"

#include <opencv2/core.hpp>

#include "imaging/Display.h"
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
    fs::resize_file(DicomFile{noiseFrames(9)}.writeTo(folder.path() / "cut"), 2000);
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

TEST(StudyFinder, OrdersRunsByAcquisitionAndKeepsThoseThatShareAUid) {
    const Scratch folder;
    DicomFile{noiseFrames(1), {{"SeriesNumber", "10"}, {"SOPInstanceUID", "1.2"}}}.writeTo(folder.path() / "a");
    DicomFile{noiseFrames(2), {{"SeriesNumber", "9"}, {"SOPInstanceUID", "1.2"}}}.writeTo(folder.path() / "b");
    const auto runs = find({folder.path()}).studies.at(0).runs;
    ASSERT_EQ(runs.size(), 2);
    EXPECT_EQ(runs[0].file.filename(), "b");
}

using RealFiles = WithRealData;

TEST_F(RealFiles, ADicomdirOpensItsDisc) {
    const FoundStudies found = find({data("studies/patient-3/DICOMDIR")});
    EXPECT_EQ(found.studies.at(0).runs.size(), 6);
    EXPECT_TRUE(found.skipped.empty());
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
