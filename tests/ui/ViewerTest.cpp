#include <QSlider>
#include <QWheelEvent>
#include <opencv2/core.hpp>

#include "support/DicomFile.h"
#include "ui/WindowDriver.h"

namespace cathlens::test {
namespace {

/// Five runs of ten frames. Frame n is evenly grey at 20 n, so that the screen itself says which frame is shown.
class Viewer : public testing::Test {
protected:
    void SetUp() override {
        std::vector<cv::Mat> frames;
        for (int frame = 1; frame <= 10; ++frame) {
            frames.emplace_back(64, 64, CV_8U, cv::Scalar(20 * frame));
        }
        for (const std::string series : {"1", "2", "3", "4", "5"}) {
            DicomFile{frames,
                      {{"SeriesNumber", series},
                       {"FrameTime", series == "1" ? "133.333" : "40"},
                       {"WindowCenter", "128"},
                       {"WindowWidth", "256"},
                       {"PositionerPrimaryAngle", "-3" + series},
                       {"PositionerSecondaryAngle", "-20"}}}
                .writeTo(folder.path() / "study" / series);
        }
        driver.drop(folder.path() / "study");
        WindowDriver::waitFor([&] { return driver.frameIn(4) > 0; });
    }

    int greyIn(int pane) {
        const QImage image = driver.pane(pane).grab().toImage();
        return qGray(image.pixel(image.rect().center()));
    }

    void expectFrame(int frame) {
        WindowDriver::waitFor([&] { return driver.frameIn(1) == frame; });
        EXPECT_EQ(greyIn(1), 20 * frame);
    }

    int visiblePanes() {
        return static_cast<int>(std::ranges::count_if(driver.window().findChildren<CinePane*>(), &QWidget::isVisible));
    }

    Scratch folder;
    WindowDriver driver{folder.path()};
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
    WindowDriver::waitFor([&] { return driver.text("problem").ends_with("notes.txt: not a DICOM file"); });
    EXPECT_EQ(driver.session().study().runs.size(), 5);
}

TEST_F(Viewer, ListsAFileThatCannotBeOpenedBesideTheRest) {
    std::filesystem::resize_file(folder.path() / "study/5", 900);
    driver.drop(folder.path() / "study");
    WindowDriver::waitFor([&] { return driver.session().study().runs.size() == 4; });
    WindowDriver::waitFor(
        [&] { return driver.text("skippedFile").starts_with("5: the file is damaged or cut short"); });
}

}  // namespace
}  // namespace cathlens::test
