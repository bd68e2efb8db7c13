#include <nlohmann/json.hpp>
#include <opencv2/core.hpp>
#include <ranges>

#include "analysis/Models.h"
#include "analysis/Planes.h"
#include "clinical/Plausibility.h"
#include "clinical/SyntaxScore.h"
#include "decoding/StudyFinder.h"
#include "documents/WorksheetJson.h"
#include "files/Files.h"
#include "imaging/Pictures.h"
#include "simulation/Angiogram.h"
#include "simulation/Shadow.h"
#include "simulation/SimulatedCohort.h"
#include "support/Support.h"

namespace cathlens::test {
namespace {

std::vector<SimulatedPatient> patients(int count) {
    std::vector<SimulatedPatient> all;
    while (std::ssize(all) < count) {
        all.push_back(simulatePatient(11, static_cast<int>(all.size()) + 1));
    }
    return all;
}

TEST(SimulatedPatients, ScoreZeroOftenAndHighSeldom) {
    const auto cohort = patients(300);
    const auto share = [&](const auto& holds) {
        return static_cast<double>(std::ranges::count_if(cohort, holds)) / 300;
    };
    EXPECT_NEAR(share([](const auto& patient) { return patient.score() == Points(); }), 0.35, 0.1);
    EXPECT_NEAR(share([](const auto& patient) { return bandOf(patient.score()) == Band::high; }), 0.09, 0.06);
    EXPECT_NEAR(share([](const auto& patient) { return patient.tree.dominance == Dominance::left; }), 0.13, 0.07);
    for (const char* finding : {"occlusion", "medina", "long", "calcified", "aorto_ostial"}) {
        EXPECT_GT(share([&](const auto& patient) {
                      return toJson(patient.worksheet).dump().find(finding) != std::string::npos;
                  }),
                  0.01)
            << finding;
    }
}

TEST(SimulatedPatients, HaveWorksheetsThatArePlausibleAndSurviveJson) {
    for (const SimulatedPatient& patient : patients(300)) {
        EXPECT_EQ(warningsAbout(patient.worksheet), std::vector<std::string>()) << patient.id();
        const auto written = nlohmann::json::parse(toJson(patient.worksheet).dump());
        EXPECT_EQ(scoreOf(parseWorksheet(written)).total, patient.score()) << patient.id();
    }
}

TEST(SimulatedPatients, AreNarrowedByHalfExactlyWhereTheirWorksheetsSay) {
    for (const SimulatedPatient& patient : patients(300)) {
        std::set<Segment> narrowed;
        for (const Side side : {Side::left, Side::right}) {
            for (const LumenPoint& point :
                 patient.tree.of(side) | std::views::transform(&Vessel::points) | std::views::join) {
                if (point.diameter <= point.healthyDiameter / 2) {
                    narrowed.insert(present(point.segment));
                }
            }
        }
        std::set<Segment> listed;
        for (const Lesion& lesion : patient.worksheet.lesions) {
            listed.insert(lesion.segments.begin(), lesion.segments.end());
        }
        EXPECT_EQ(narrowed, listed) << patient.id();
    }
}

TEST(CArm, MovesTheSpineAsACardiologistExpects) {
    const cv::Vec3d spine(0, 80, 0);
    const auto seen = [&](double primary, double secondary) {
        return Projection({.primaryAngle = primary, .secondaryAngle = secondary}, 101).of(spine).pixel;
    };
    EXPECT_EQ(seen(0, 0), cv::Point2d(50, 50));
    EXPECT_GT(seen(40, 0).x, 60) << "LAO puts the spine on the right";
    EXPECT_LT(seen(-30, 0).x, 40) << "RAO puts it on the left";
    EXPECT_LT(seen(0, 30).y, 40) << "a cranial view lifts what is behind";
    EXPECT_GT(Projection({}, 101).of(spine).pixelsPerMillimetre, Projection({}, 101).of({}).pixelsPerMillimetre)
        << "the tube is under the table, so the back is magnified";
}

TEST(Shadow, OfATubeIsItsChordLength) {
    const Projection projection({}, 513);
    std::vector<cv::Vec3d> path;
    for (int step = -100; step <= 100; ++step) {
        path.emplace_back(0, 0, step * LumenPoint::spacing);
    }
    Shadow shadow(projection);
    shadow.addTube(path, 4, 1);
    for (const int offset : {0, 3, 6, 10}) {
        const double millimetres = offset / projection.of({}).pixelsPerMillimetre;
        EXPECT_NEAR(shadow.integrals()(256, 256 + offset), 2 * std::sqrt(std::max(0.0, 4 - millimetres * millimetres)),
                    0.1);
    }
}

TEST(SimulatedRuns, FillAndEmptyWhileTheHeartBeats) {
    const SimulatedPatient patient = simulatePatient(11, 1);
    const Acquisition run = planAcquisitions(patient).front();
    const Sampling sampling{.size = 192, .framesPerSecond = 10};
    const Angiogram angiogram = film(patient, run, sampling);
    const auto overArtery = [&](int frame) {
        return cv::mean(angiogram.frames.at(static_cast<size_t>(frame)), angiogram.segments)[0];
    };
    EXPECT_LT(overArtery(angiogram.keyFrame), 0.88 * overArtery(0));
    EXPECT_GT(overArtery(static_cast<int>(angiogram.frames.size()) - 1), 0.94 * overArtery(0));

    const LumenPoint& ostium = patient.tree.left.front().points.front();
    double travel = 0;
    for (int frame = 0; frame < 12; ++frame) {
        travel = std::max(travel, cv::norm(spotOf(ostium, patient.heart, run, sampling, frame).pixel -
                                           spotOf(ostium, patient.heart, run, sampling, 0).pixel));
    }
    EXPECT_GT(travel, 4);
}

TEST(SimulatedRuns, LookLikeTheirSideToANetworkTrainedOnRealAngiograms) {
    const auto anatomy = std::get<Installed<AnatomyModel>>(loadAnatomy({.libraries = {shippedPacks()}}));
    double right = 0;
    double runs = 0;
    for (const SimulatedPatient& patient : patients(12)) {
        for (const Acquisition& run : planAcquisitions(patient)) {
            const Angiogram angiogram = film(patient, run, {.size = 384, .framesPerSecond = 1});
            const cv::Mat1b& keyFrame = angiogram.frames.at(static_cast<size_t>(angiogram.keyFrame));
            right +=
                (anatomy.model.glance(planeOf(keyFrame)).rightProbability > 0.5) == (run.side == Side::right) ? 1 : 0;
            ++runs;
        }
    }
    EXPECT_GE(right / runs, 0.9);
}

TEST(SimulatedCohort, OpensAsMarkedStudiesThatMatchTheirTruth) {
    const Scratch folder;
    simulateCohort({.studies = 2, .seed = 11, .size = 96, .framesPerSecond = 5}, folder.path());
    Decoder decoder(decoderProgram());
    const FoundStudies found = findStudies(std::array{folder.path() / "studies"}, decoder);
    ASSERT_EQ(found.studies.size(), 2);
    EXPECT_TRUE(found.skipped.empty());

    const Study& study = found.studies.back();
    const SimulatedPatient patient = simulatePatient(11, 2);
    const Acquisition last = planAcquisitions(patient).back();
    const Angiogram angiogram = film(patient, last, {96, 5});
    const auto& run = study.runs.back();
    EXPECT_TRUE(study.simulated);
    EXPECT_EQ(run.primaryAngle, last.arm.primaryAngle);
    EXPECT_NEAR(present(run.scale).millimetresPerPixel, last.arm.fieldAtIsocentre() / 96, 1e-6);
    EXPECT_EQ(run.frameTimesMs.at(1), 200);
    EXPECT_NEAR(std::ssize(present(run.ecg).samples), run.frameCount * 50, 1);
    EXPECT_EQ(present(run.ecg).samplesPerSecond, 250);
    EXPECT_EQ(cv::norm(decoder.frame(run, 7), angiogram.frames[7]), 0);

    const auto truthFolder = folder.path() / "truth" / study.identity.uid;
    const auto truth = nlohmann::json::parse(readFile(truthFolder / "truth.json", 1));
    EXPECT_EQ(truth["syntax"], patient.score().value());
    EXPECT_EQ(truth["runs"].back()["key_frame"], angiogram.keyFrame + 1);
    EXPECT_EQ(cv::norm(readPicture(truthFolder / (run.file.stem() += ".segments.png")), angiogram.segments), 0);
}

TEST(SimulatedCohort, OverwritesNothing) {
    const Scratch folder;
    const auto labels = folder.write("labels.csv", "mine");
    EXPECT_TRUE(failsWith("is not empty", [&] { simulateCohort({.studies = 1}, folder.path()); }));
    EXPECT_EQ(readFile(labels, 1), "mine");
}

}  // namespace
}  // namespace cathlens::test
