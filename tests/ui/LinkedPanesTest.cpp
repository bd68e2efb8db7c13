#include "ui/ViewerFixture.h"

namespace cathlens::test {
namespace {

using LinkedPanes = WithViewer;

DicomFile planeOf(const std::string& plane, const std::string& uid, const std::string& partner) {
    return greyRun({{"ImageType", R"(ORIGINAL\PRIMARY\BIPLANE )" + plane},
                    {"SOPInstanceUID", uid},
                    {"ReferencedImageSequence[0].ReferencedSOPInstanceUID", partner}});
}

DicomFile viewOf(const std::string& study, const std::string& patient, const std::string& angle) {
    return greyRun({{"StudyInstanceUID", "1." + study},
                    {"StudyDate", study + "0101"},
                    {"PatientID", patient},
                    {"PositionerPrimaryAngle", angle},
                    {"PositionerSecondaryAngle", "0"}});
}

TEST_F(LinkedPanes, BiplanePairsStepAndChangeTogether) {
    open({planeOf("A", "1.1", "1.2"), planeOf("B", "1.2", "1.1"), planeOf("A", "1.3", "1.4"),
          planeOf("B", "1.4", "1.3")});
    driver.press(Qt::Key_2);
    driver.press(Qt::Key_End);
    driver.press(Qt::Key_Up);
    expectFrame(9, 2);
    driver.press(Qt::Key_Right);
    EXPECT_EQ(driver.pane(1).run(), 2);
    EXPECT_EQ(driver.pane(2).run(), 3);
    driver.click("pane2");
    driver.press(Qt::Key_Home);
    expectFrame(1, 1);
}

TEST_F(LinkedPanes, HeartbeatsKeepInPhaseWhenAskedTo) {
    open({greyRun({{"RWavePointer", R"(1\21)"}}, 25, 10), greyRun({{"RWavePointer", R"(6\16)"}}, 18, 10)});
    driver.press(Qt::Key_H);
    driver.press(Qt::Key_Home);
    WindowDriver::waitFor([&] { return driver.frameIn(2) % 10 == 6; });
    for (int step = 0; step < 4; ++step) {
        driver.press(Qt::Key_Down);
    }
    expectFrame(5);
    WindowDriver::waitFor([&] { return driver.frameIn(2) % 10 == 8; });

    driver.press(Qt::Key_H);
    driver.press(Qt::Key_End);
    expectFrame(25);
    EXPECT_EQ(driver.frameIn(2) % 10, 8);
}

TEST_F(LinkedPanes, AClickOnTheEcgSeeksAndItsCursorFollows) {
    DicomFile file = greyRun({});
    file.curve = {heartbeatSamples(100, {35}), 250};
    open({file});
    CinePane& pane = driver.pane(1);
    const QRectF strip = pane.ecgArea();
    EXPECT_LE(pane.pictureArea().bottom(), strip.top());
    QTest::mouseClick(&pane, Qt::LeftButton, {}, QPointF(0.72 * strip.width(), strip.center().y()).toPoint());
    expectFrame(8);
    const auto cursors = patchesOf(pane.grab(strip.toRect()).toImage(), pane.palette().highlight().color());
    ASSERT_EQ(cursors.size(), 1);
    EXPECT_NEAR(cursors[0].x(), 0.75 * strip.width(), 2);
    driver.find<QAction>("ecg").trigger();
    EXPECT_TRUE(pane.ecgArea().isEmpty());
}

TEST_F(LinkedPanes, APriorFollowsTheProjectionAndLeavesWithTheStudy) {
    open({viewOf("2026", "A", "-30"), viewOf("2026", "A", "45"), viewOf("2020", "A", "40"), viewOf("2020", "A", "-25"),
          viewOf("2021", "B", "0")});
    EXPECT_THROW(driver.choose("priors", "Test, Case, 2021"), std::logic_error) << "another patient's is not offered";
    driver.choose("priors", "Test, Case, 2020");
    EXPECT_EQ(visiblePanes(), 2);
    EXPECT_EQ(driver.pane(2).place(), (RunPlace{1, true}));
    driver.press(Qt::Key_Right);
    EXPECT_EQ(driver.pane(2).place(), (RunPlace{0, true}));
    driver.click("prior2");
    EXPECT_EQ(driver.pane(1).run(), 1);
    EXPECT_EQ(driver.pane(2).place(), (RunPlace{1, true}));
    EXPECT_EQ(driver.pane(2).scene().findings, nullptr);
    EXPECT_EQ(driver.session().study().runs.size(), 2);

    driver.session().showStudy(2);
    EXPECT_EQ(visiblePanes(), 1);
    EXPECT_EQ(driver.text("priorHeading"), "");
    driver.session().prior().open({folder.path() / "study"});
    WindowDriver::waitFor(
        [&] { return driver.text("problem").starts_with("None of the studies there is of this patient"); });
    driver.session().prior().open({folder.path() / "study/3"});
    WindowDriver::waitFor([&] { return driver.frameIn(2) > 0; });
    EXPECT_TRUE(driver.session().prior().mayBeOfAnotherPatient());
}

}  // namespace
}  // namespace cathlens::test
