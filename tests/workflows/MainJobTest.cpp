#include <QAbstractButton>
#include <QComboBox>

#include "ui/WindowDriver.h"

namespace cathlens::test {
namespace {

/// The centre of the colour on the grey picture, as a share of the picture's width and height.
std::optional<QPointF> hotSpotIn(CinePane& pane) {
    const QImage image = pane.grab().toImage();
    const QRectF area = pane.pictureArea();
    QPointF sum;
    double weight = 0;
    for (int y = 0; y < image.height() - 48; ++y) {  // Above the legend.
        for (int x = 0; x < image.width(); ++x) {
            const double heat = std::max(0, qRed(image.pixel(x, y)) - qGreen(image.pixel(x, y)));
            sum += heat * QPointF((x + 0.5 - area.left()) / area.width(), (y + 0.5 - area.top()) / area.height());
            weight += heat;
        }
    }
    return weight > 0 ? std::optional(sum / weight) : std::nullopt;
}

using MainJob = WithRealData;

TEST_F(MainJob, FromOpeningAStudyToItsPointOnThePlot) {
    const Scratch userData;
    WindowDriver driver(userData.path());
    driver.session().open({data("studies/patient-3")});

    // It plays while it is analysed, and the findings need no click.
    std::set<int> framesWhileAnalysing;
    WindowDriver::waitFor([&] {
        framesWhileAnalysing.insert(driver.frameIn(1));
        return !driver.text("draft/headline").empty();
    });
    driver.waitForAnalysis();
    EXPECT_GT(framesWhileAnalysing.size(), 2);
    for (const char* button : {"run2/left", "run3/left", "run4/left", "run5/right", "run6/left"}) {
        EXPECT_TRUE(driver.find<QAbstractButton>(button).isChecked()) << button;
    }
    EXPECT_FALSE(driver.find<QAbstractButton>("run1/left").isChecked()) << "an RAO right coronary, which it doubts";
    EXPECT_TRUE(driver.text("run1/reason").starts_with("Artery unclear"));
    EXPECT_TRUE(driver.text("draft/notes").find("scores no occlusion") != std::string::npos);
    EXPECT_EQ(driver.text("regression/headline"), "");

    driver.press(Qt::Key_K);
    const int key = present(driver.session().findings().runs[0].keyFrame) + 1;
    EXPECT_EQ(driver.text("run1/keyFrame"), std::format("Key frame {} of 37", key));
    WindowDriver::waitFor([&] { return driver.frameIn(1) == key; });

    // G shows Grad-CAM, and it stays on its anatomy under zoom and pan.
    CinePane& pane = driver.pane(1);
    driver.press(Qt::Key_1);
    QCoreApplication::processEvents();
    EXPECT_FALSE(hotSpotIn(pane));
    driver.press(Qt::Key_G);
    EXPECT_EQ(driver.find<QComboBox>("overlay").currentText(), "Grad-CAM: side");
    WindowDriver::drag(pane, Qt::RightButton, pane.rect().center(), {0, 50});
    const QPointF before = present(hotSpotIn(pane));
    WindowDriver::drag(pane, Qt::RightButton, pane.rect().center(), {0, 70});
    WindowDriver::drag(pane, Qt::MiddleButton, pane.rect().center(), {90, -50});
    EXPECT_LT((present(hotSpotIn(pane)) - before).manhattanLength(), 0.01);

    // A reader who scores 8 above the draft gets one point, below the line of no difference.
    const double draft = present(std::get<Draft>(driver.session().findings().draft).scores.total()).value();
    driver.type("reader", "AK");
    driver.type("total", QString::number(draft + 8));
    WindowDriver::waitFor([&] { return driver.text("readings").starts_with("AK: "); });
    Archive archive({userData.path() / "archive.sqlite"});
    EXPECT_EQ(readingsOf(archive, present(driver.session().studyId())).at(0).assessment.total,
              Points::nearest(draft + 8));
    driver.chooseTab("views", 2);
    WindowDriver::waitFor([&] { return driver.text("pairs") == "1"; });
    EXPECT_TRUE(driver.text("differenceCaption").starts_with("Draft (anatomy) minus AK"));
    EXPECT_EQ(driver.text("bias"), "−8.0");
    QWidget& chart = driver.find("blandAltman");
    std::vector<QPointF> points;
    WindowDriver::waitFor([&] {
        points = patchesOf(WindowDriver::onScreen(chart), chart.palette().highlight().color());
        return points.size() == 1;
    });
    EXPECT_GT(points[0].y(), 0.7 * chart.height());
}

TEST_F(MainJob, AStudyThatBeginsWithFourLeftRunsShowsItsRightCoronaryToo) {
    const Scratch userData;
    WindowDriver driver(userData.path());
    driver.drop(data("studies/patient-4/DICOMDIR"));
    driver.waitForAnalysis();
    EXPECT_EQ(driver.pane(4).run(), 4);
}

TEST_F(MainJob, TheVendorsFilesPlay) {
    const Scratch userData;
    WindowDriver driver(userData.path());
    driver.session().open({data("vendor/rubo"), data("vendor/philips"), data("vendor/ge")});
    WindowDriver::waitFor([&] { return driver.frameIn(1) > 0; });
    int played = 0;
    for (size_t study = 0; study < driver.session().found().studies.size(); ++study) {
        driver.session().showStudy(study);
        for (int pane = 1; pane <= std::ssize(driver.session().study().runs); ++pane, ++played) {
            std::set<int> frames{0};
            WindowDriver::waitFor([&] { return frames.insert(driver.frameIn(pane)).second && frames.size() > 3; });
        }
    }
    EXPECT_EQ(played, 7);
}

}  // namespace
}  // namespace cathlens::test
