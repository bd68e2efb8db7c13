#include <QComboBox>
#include <QDialog>
#include <QElapsedTimer>
#include <QSlider>
#include <QWheelEvent>
#include <set>

#include "ui/ViewerFixture.h"
#include "viewer/ProjectionMap.h"

namespace cathlens::test {
namespace {

/// Five runs of ten frames.
class Viewer : public WithViewer {
protected:
    void SetUp() override {
        std::vector<DicomFile> files;
        for (const std::string series : {"1", "2", "3", "4", "5"}) {
            files.push_back(greyRun({{"FrameTime", series == "1" ? "133.333" : "40"},
                                     {"PositionerPrimaryAngle", "-3" + series},
                                     {"PositionerSecondaryAngle", series == "5" ? "30" : "-20"}}));
        }
        open(files);
    }

    int greyIn(int pane) {
        const QImage image = driver.pane(pane).grab().toImage();
        return qGray(image.pixel(image.rect().center()));
    }

    void expectFrame(int frame) {
        WithViewer::expectFrame(frame);
        EXPECT_EQ(greyIn(1), 20 * frame);
    }

    /// The next frames that the first pane shows.
    std::vector<int> watch(size_t count) {
        std::vector<int> frames;
        const auto link = QObject::connect(driver.pane(1).playhead(), &Playhead::frameShown,
                                           [&] { frames.push_back(driver.frameIn(1)); });
        WindowDriver::waitFor([&] { return frames.size() >= count; });
        QObject::disconnect(link);
        return frames;
    }
};

TEST_F(Viewer, OpensPlayingEachRunAtItsOwnRate) {
    EXPECT_EQ(visiblePanes(), 4);
    EXPECT_EQ(driver.text("run2/projection"), "RAO 32 CAU 20");
    EXPECT_EQ(driver.text("rate"), "7.5 frames/s");
    driver.click("pane2");
    EXPECT_EQ(driver.text("rate"), "25 frames/s");
    const int first = driver.frameIn(2);
    WindowDriver::waitFor([&] { return driver.frameIn(2) != first; });
}

TEST_F(Viewer, StepsByKeyWheelAndScrubber) {
    driver.press(Qt::Key_End);
    expectFrame(10);
    driver.press(Qt::Key_Up);
    expectFrame(9);
    driver.press(Qt::Key_Home);
    driver.press(Qt::Key_Down);
    expectFrame(2);
    QWheelEvent wheel({}, {}, {}, {0, -240}, {}, {}, Qt::NoScrollPhase, false);
    QCoreApplication::sendEvent(&driver.pane(1), &wheel);
    expectFrame(4);
    auto& scrubber = driver.find<QSlider>("scrubber");
    QTest::mouseClick(&scrubber, Qt::LeftButton, {}, {scrubber.width() * 2 / 3, scrubber.height() / 2});
    expectFrame(7);
    driver.press(Qt::Key_Space);
    WindowDriver::waitFor([&] { return driver.frameIn(1) != 7; });
}

TEST_F(Viewer, ChangesLayoutsAndRuns) {
    driver.press(Qt::Key_6);
    EXPECT_EQ(visiblePanes(), 6);
    EXPECT_EQ(driver.pane(5).run(), 4);
    QTest::mouseDClick(&driver.pane(3), Qt::LeftButton);
    EXPECT_EQ(visiblePanes(), 1);
    QTest::mouseDClick(&driver.pane(3), Qt::LeftButton);
    EXPECT_EQ(visiblePanes(), 6);
    driver.press(Qt::Key_1);
    EXPECT_EQ(driver.pane(1).run(), 2);
    driver.press(Qt::Key_Right);
    EXPECT_EQ(driver.pane(1).run(), 3);
    driver.click("run2");
    EXPECT_EQ(driver.pane(1).run(), 1);
}

TEST_F(Viewer, WindowsInvertsZoomsAndPans) {
    driver.press(Qt::Key_End);
    expectFrame(10);
    CinePane& pane = driver.pane(1);
    const QRectF whole = pane.pictureArea();
    const QPoint spot = (whole.topLeft() + QPointF(60, 160)).toPoint();

    driver.press(Qt::Key_I);
    EXPECT_EQ(greyIn(1), 55);
    driver.press(Qt::Key_I);
    WindowDriver::drag(pane, Qt::LeftButton, spot, {0, 40});
    EXPECT_LT(greyIn(1), 190);

    WindowDriver::drag(pane, Qt::RightButton, spot, {0, -150});
    EXPECT_NEAR(pane.pictureArea().width(), 2 * whole.width(), 0.01);
    EXPECT_NEAR(spot.x() - pane.pictureArea().left(), 120, 1.5) << "the spot that was pressed stays put";
    const QPointF corner = pane.pictureArea().topLeft();
    WindowDriver::drag(pane, Qt::MiddleButton, spot, {30, -20});
    EXPECT_LT((pane.pictureArea().topLeft() - corner - QPointF(30, -20)).manhattanLength(), 0.01);

    driver.press(Qt::Key_R);
    EXPECT_EQ(pane.pictureArea(), whole);
    EXPECT_EQ(greyIn(1), 200);
}

TEST_F(Viewer, KeepsTheStudyWhenWhatIsDroppedCannotBeOpened) {
    driver.drop(folder.write("notes.txt", "no image"));
    WindowDriver::waitFor(
        [&] { return driver.text("problem").find("notes.txt: not a DICOM file") != std::string::npos; });
    EXPECT_EQ(driver.session().study().runs.size(), 5);
}

TEST_F(Viewer, ListsAFileThatCannotBeOpenedBesideTheRest) {
    std::filesystem::resize_file(folder.path() / "study/5", 900);
    driver.drop(folder.path() / "study");
    WindowDriver::waitFor([&] { return driver.session().study().runs.size() == 4; });
    WindowDriver::waitFor(
        [&] { return driver.text("skippedFile").starts_with("5: the file is damaged or cut short"); });
}

TEST_F(Viewer, PlaysTheWholeFramesOfACutFileAndSaysSo) {
    std::filesystem::resize_file(folder.path() / "study/1", 14'000);
    driver.drop(folder.path() / "study");
    WindowDriver::waitFor([&] {
        return driver.text("problem").ends_with("1: the file is damaged or cut short; 3 of its 10 frames are whole");
    });
    driver.press(Qt::Key_End);
    expectFrame(3);
}

TEST_F(Viewer, SaysWhenTheDiscHasGone) {
    driver.waitForAnalysis();
    driver.drop(write("disc", {greyRun({}, 200, 1)}));
    WindowDriver::waitFor([&] { return driver.session().study().runs.size() == 1; });
    driver.session().cancel();
    std::filesystem::remove_all(folder.path() / "disc");
    driver.press(Qt::Key_End);
    const Playhead& playhead = *driver.pane(1).playhead();
    WindowDriver::waitFor([&] { return playhead.shown() && present(playhead.shown()).index == 199; });
    EXPECT_TRUE(present(playhead.shown()).frame.failure.ends_with("was the disc ejected?"));
}

TEST_F(Viewer, LoopsAndSweepsWithinARange) {
    driver.press(Qt::Key_Home);
    driver.press(Qt::Key_Down);
    driver.press(Qt::Key_O);
    driver.press(Qt::Key_Down);
    driver.press(Qt::Key_Down);
    driver.press(Qt::Key_O);
    expectFrame(4);
    driver.press(Qt::Key_B);
    driver.press(Qt::Key_Space);
    const auto frames = watch(20);
    EXPECT_EQ(std::set(frames.begin(), frames.end()), (std::set{2, 3, 4}));
    EXPECT_FALSE(std::ranges::search(frames, std::vector{4, 3, 2}).empty());
    driver.press(Qt::Key_O);
    EXPECT_FALSE(driver.pane(1).playhead()->loop().range());

    QWidget& timeline = driver.find("scrubber");
    QTest::mousePress(&timeline, Qt::LeftButton, Qt::ShiftModifier, {timeline.width() / 3, 9});
    const QPointF end(timeline.width(), 9);
    QMouseEvent drag(QEvent::MouseMove, end, end, Qt::NoButton, Qt::LeftButton, Qt::ShiftModifier);
    QCoreApplication::sendEvent(&timeline, &drag);
    QTest::mouseRelease(&timeline, Qt::LeftButton, Qt::ShiftModifier, end.toPoint());
    EXPECT_EQ(driver.pane(1).playhead()->loop().range(), (FrameRange{3, 9}));
}

TEST_F(Viewer, ChangesSpeedFromATenthToDouble) {
    auto& speed = driver.find<QComboBox>("speed");
    for (int press = 0; press < 9; ++press) {
        driver.press(Qt::Key_Plus);
    }
    EXPECT_EQ(speed.currentText(), "2×");
    for (int press = 0; press < 9; ++press) {
        driver.press(Qt::Key_Minus);
    }
    EXPECT_EQ(speed.currentText(), "0.1×");
    // However slow the machine, frames cannot come early.
    driver.press(Qt::Key_Home);
    expectFrame(1);
    QElapsedTimer clock;
    clock.start();
    driver.press(Qt::Key_Space);
    watch(1);
    EXPECT_GT(clock.elapsed(), 500);
}

TEST_F(Viewer, SelectsARunOnTheMapOfProjections) {
    auto& map = driver.find<ProjectionMap>("projections");
    const QPointF place = present(map.placeOf(4, 0));
    EXPECT_TRUE(place.x() < map.width() / 2.0 && place.y() < map.height() / 2.0) << "RAO cranial is at the top left";
    QTest::mouseClick(&map, Qt::LeftButton, {}, place.toPoint());
    EXPECT_EQ(driver.pane(1).run(), 4);
    driver.press(Qt::Key_Left);
    EXPECT_EQ(driver.pane(1).run(), 3);
}

TEST_F(Viewer, GoesFullScreenAndListsItsKeys) {
    driver.waitForAnalysis();
    driver.press(Qt::Key_F11);
    EXPECT_TRUE(driver.window().isFullScreen());
    driver.press(Qt::Key_Escape);
    EXPECT_FALSE(driver.window().isFullScreen());
    driver.press(Qt::Key_Question);
    const auto& list = driver.find<QDialog>("shortcuts");
    EXPECT_EQ(std::ranges::count(list.findChildren<QLabel*>(), "Measure a length", &QLabel::text), 1);
    EXPECT_LT(list.height(), 700);
}

TEST(ViewerAfterARestart, HasItsLayoutPreferencesAndRecentStudies) {
    const Scratch folder;
    for (const std::string series : {"1", "2", "3"}) {
        greyRun({{"SeriesNumber", series}, {"PatientName", "Doe&Co^Jane"}}).writeTo(folder.path() / "a, b" / series);
    }
    {
        WindowDriver driver(folder.path());
        driver.drop(folder.path() / "a, b");
        driver.waitForAnalysis();
        for (const Qt::Key key : {Qt::Key_2, Qt::Key_Minus, Qt::Key_E}) {
            driver.press(key);
        }
        driver.window().resize(1400, 800);
        driver.window().close();
    }
    EXPECT_EQ(status(folder.path() / "preferences.ini").permissions(), std::filesystem::perms(0600));
    WindowDriver driver(folder.path());
    driver.window().showAsLastTime();
    EXPECT_EQ(driver.window().size(), QSize(1400, 800));
    driver.choose("recent", "Doe&&Co, Jane");
    driver.waitForAnalysis();
    EXPECT_TRUE(driver.pane(2).isVisible() && !driver.pane(3).isVisible());
    EXPECT_EQ(driver.find<QComboBox>("speed").currentText(), "0.75×");
    EXPECT_TRUE(driver.pane(1).scene().look.edgesEnhanced);
    driver.choose("recent", "Clear");
    EXPECT_THROW(driver.choose("recent", "Doe"), std::logic_error);
}

}  // namespace
}  // namespace cathlens::test
