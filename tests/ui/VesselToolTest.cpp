#include <opencv2/imgproc.hpp>

#include "ui/ReaderFixture.h"

namespace cathlens::test {
namespace {

/// One run at 0.25 mm a pixel. A vessel of 4 mm runs down its middle, and is half as wide halfway.
class VesselTool : public WithReader {
protected:
    void SetUp() override {
        cv::Mat1b picture(512, 512);
        picture.forEach([](std::uint8_t& grey, const int* at) {
            const double radius = 8 - 4 * std::exp(-std::pow((at[0] - 256) / 14.0, 4));
            const double chord = std::sqrt(std::max(0.0, radius * radius - std::pow(at[1] - 255.5, 2)));
            grey = cv::saturate_cast<std::uint8_t>(170 * std::exp(-0.06 * chord));
        });
        cv::GaussianBlur(picture, picture, {}, 0.8);
        type("reader", "MB");
        open({DicomFile{{picture, picture}, {{"PixelSpacing", R"(0.25\0.25)"}}}});
        driver.waitForAnalysis();
        driver.press(Qt::Key_End);
        expectFrame(2);
        driver.press(Qt::Key_Q);
    }

    QPoint onScreen(cv::Point2f pixel) { return placeOf(pixel.x / 8, pixel.y / 8); }

    void measure(cv::Point2f from, cv::Point2f to) {
        for (const cv::Point2f point : {from, to}) {
            QTest::mouseClick(&driver.pane(1), Qt::LeftButton, {}, onScreen(point));
        }
        driver.waitForArchive();
    }

    void drag(cv::Point2f from, cv::Point2f to) {
        WindowDriver::drag(driver.pane(1), Qt::LeftButton, onScreen(from), onScreen(to) - onScreen(from));
        driver.waitForArchive();
    }

    std::vector<Measurement> measurements() {
        const Scene scene = driver.pane(1).scene();
        return {scene.measurements.begin(), scene.measurements.end()};
    }

    VesselContour contour() { return present(measurements().at(0).contour); }
};

TEST_F(VesselTool, MeasuresBetweenTwoClicksAndFollowsCorrections) {
    measure({254, 170}, {258, 340});
    EXPECT_NEAR(figuresOf(contour()).percent(), 50, 5);
    EXPECT_NEAR(figuresOf(contour()).referenceDiameter() * 0.25, 4, 0.15);

    drag({252, 256}, {255, 256});
    EXPECT_NEAR(figuresOf(contour()).percent(), 69, 6);
    drag(contour().centre(contour().references[0]), {256, 200});
    EXPECT_NEAR(contour().centre(contour().references[0]).y, 200, 2);

    measure({60, 60}, {100, 140});
    EXPECT_TRUE(driver.text("problem").starts_with("No vessel was found"));
    EXPECT_EQ(measurements().size(), 1);
}

TEST_F(VesselTool, KeepsAMeasurementUntilItIsDeleted) {
    measure({256, 170}, {256, 340});
    drag({252, 256}, {255, 256});
    const auto made = measurements();
    const auto reopen = [&] {
        driver.session().showStudy(0);
        driver.waitForAnalysis();
        driver.waitForArchive();
    };
    reopen();
    EXPECT_EQ(measurements(), made);

    driver.press(Qt::Key_Home);
    expectFrame(1);
    driver.choose("measurementList", "Run 1, frame 2");
    expectFrame(2);
    press(Qt::Key_Delete);
    reopen();
    EXPECT_TRUE(measurements().empty());
}

TEST_F(VesselTool, HidesAnotherReadersMeasurementsFromABlindOne) {
    measure({256, 170}, {256, 340});
    press(Qt::Key_B, Qt::ControlModifier);
    type("reader", "AK");
    driver.waitForArchive();
    EXPECT_TRUE(measurements().empty());
    type("total", "2");
    WindowDriver::waitFor([&] { return measurements().size() == 1; });
}

TEST_F(VesselTool, LeavesAnotherReadersWorkAsItIs) {
    const auto calibrate = [&](float width) {
        driver.press(Qt::Key_C);
        drag({100, 100}, {100 + width, 100});
    };
    calibrate(20);
    type("reader", "AK");
    driver.waitForArchive();
    const Measurement theirs = measurements().at(0);
    EXPECT_EQ(theirs.author, "MB");
    calibrate(40);
    driver.find<QAction>("french5").trigger();
    EXPECT_NEAR(present(scaleOf(driver.session().study().runs[0], measurements())).millimetresPerPixel, 0.042, 0.002);
    press(Qt::Key_Delete);
    press(Qt::Key_Delete);
    EXPECT_EQ(measurements(), std::vector{theirs});
}

TEST_F(VesselTool, GivesABlindReaderWhatTheyMeasuredBeforeGivingTheirName) {
    press(Qt::Key_B, Qt::ControlModifier);
    type("reader", " ");
    measure({256, 170}, {256, 340});
    type("reader", "AK");
    driver.waitForArchive();
    EXPECT_EQ(measurements().size(), 1);
    type("reader", "CD");
    driver.waitForArchive();
    EXPECT_TRUE(measurements().empty());
}

}  // namespace
}  // namespace cathlens::test
