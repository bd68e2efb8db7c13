#include <QAbstractButton>
#include <QDialog>
#include <QLineEdit>

#include "ui/ViewerFixture.h"

namespace cathlens::test {
namespace {

/// One run, paused on its last frame, in which the left half is 200 and the right 100.
class Tools : public WithViewer {
protected:
    void openRun(const Attributes& attributes = {}) {
        DicomFile file = greyRun(attributes);
        file.frames.back().colRange(32, 64) = 100;
        open({file});
        driver.waitForAnalysis();
        driver.press(Qt::Key_End);
        expectFrame(10);
    }

    void draw(QPoint from, QPoint to) { WindowDriver::drag(driver.pane(1), Qt::LeftButton, from, to - from); }

    std::vector<std::string> labels() {
        const Scene scene = driver.pane(1).scene();
        std::vector<std::string> found;
        std::ranges::transform(scene.measurements, std::back_inserter(found),
                               [&](const Measurement& one) { return labelOf(one, *scene.run, scene.measurements); });
        return found;
    }

    /// Returns what the dialog objects, if anything.
    std::string exportTo(const std::string& name, const QString& format, const QStringList& included) {
        driver.press(Qt::Key_E, Qt::ControlModifier);
        const QPointer dialog = &driver.find<QDialog>("exporter");
        EXPECT_FALSE(driver.find<QAbstractButton>("exporter/details").isChecked());
        driver.click("exporter/" + format);
        for (const QString box : {"overlays", "details"}) {
            driver.find<QAbstractButton>("exporter/" + box).setChecked(included.contains(box));
        }
        driver.find<QLineEdit>("exporter/file").setText(QString::fromStdString(folder.path() / name));
        driver.click("exporter/save");
        WindowDriver::waitFor([&] { return !dialog || !driver.text("exportProblem").empty(); });
        const std::string problem = dialog ? driver.text("exportProblem") : "";
        delete dialog;
        driver.takeFocus();
        return problem;
    }

    QImage exported(const std::string& name) { return QImage(QString::fromStdString(folder.path() / name)); }
};

using Labels = std::vector<std::string>;

TEST_F(Tools, MeasureCalibrateAndCorrect) {
    openRun({{"ImagerPixelSpacing", R"(0.3\0.3)"},
             {"DistanceSourceToDetector", "1200"},
             {"DistanceSourceToPatient", "400"}});
    driver.press(Qt::Key_L);
    draw(placeOf(10, 10), placeOf(40, 50));
    EXPECT_EQ(labels(), Labels{"5.0 mm (isocentre)"});

    driver.find<QAction>("french5").trigger();
    draw(placeOf(10, 58), placeOf(60, 58));
    EXPECT_EQ(labels(), (Labels{"1.7 mm (5 F catheter)", "5 F catheter: 0.033 mm/pixel"}));
    driver.find<QAction>("french6").trigger();
    draw(placeOf(60, 58), placeOf(50, 58));
    EXPECT_EQ(labels().front(), "2.5 mm (6 F catheter)");
    driver.press(Qt::Key_Delete);
    EXPECT_EQ(labels(), Labels{"5.0 mm (isocentre)"});

    driver.press(Qt::Key_A);
    for (const QPoint point : {placeOf(60, 5), placeOf(30, 5), placeOf(30, 25)}) {
        QTest::mouseClick(&driver.pane(1), Qt::LeftButton, {}, point);
    }
    EXPECT_EQ(labels().back(), "90°");
    QTest::mouseClick(&driver.pane(1), Qt::LeftButton, {}, placeOf(55, 30));
    driver.press(Qt::Key_Escape);
    EXPECT_EQ(labels().size(), 2) << "an unfinished one is dropped";

    EXPECT_NE(greyAt(25, 30), 200);
    driver.press(Qt::Key_Up);
    expectFrame(9);
    EXPECT_EQ(greyAt(25, 30), 180) << "a measurement shows on its own frame only";
}

TEST_F(Tools, SubtractAChosenFrame) {
    openRun();
    driver.press(Qt::Key_Up);
    expectFrame(9);
    driver.press(Qt::Key_M);
    WindowDriver::waitFor([&] { return std::abs(greyAt(20, 32) - 128) <= 1; });
    driver.press(Qt::Key_Down);
    expectFrame(10);
    EXPECT_NEAR(greyAt(20, 32), 168, 1);
    EXPECT_EQ(greyAt(50, 32), 0);
    driver.press(Qt::Key_S);
    WindowDriver::waitFor([&] { return greyAt(20, 32) == 200; });
}

TEST_F(Tools, EnhanceAnEdgeAndMagnify) {
    openRun();
    driver.press(Qt::Key_E);
    EXPECT_GT(greyAt(31.3, 32), 220);
    EXPECT_EQ(greyAt(20, 32), 200);
    driver.press(Qt::Key_E);

    driver.press(Qt::Key_Z);
    draw(placeOf(20, 32), placeOf(29, 32));
    EXPECT_EQ(greyAt(35, 32), 200) << "the edge, 3 pixels away, is now 9";
    EXPECT_EQ(greyAt(41, 32), 100);
}

TEST_F(Tools, KeepShuttersBlackAndOpenThem) {
    openRun({{"ShutterShape", "CIRCULAR"}, {"CenterOfCircularShutter", R"(32\32)"}, {"RadiusOfCircularShutter", "20"}});
    driver.press(Qt::Key_I);
    EXPECT_EQ(greyAt(5, 32), 0);
    driver.find<QAction>("fileShutters").trigger();
    WindowDriver::waitFor([&] { return greyAt(5, 32) == 55; });

    driver.press(Qt::Key_X);
    draw(placeOf(20, 20), placeOf(60, 60));
    EXPECT_EQ(greyAt(15, 32), 0);
    EXPECT_EQ(greyAt(25, 32), 55);
    QTest::mouseClick(&driver.pane(1), Qt::LeftButton);
    EXPECT_EQ(greyAt(15, 32), 55);
}

TEST_F(Tools, ExportAFrameWithPatientDetailsOnlyWhenAskedTo) {
    openRun();
    driver.press(Qt::Key_I);
    EXPECT_EQ(exportTo("plain", "picture", {}), "");
    EXPECT_EQ(exported("plain.png").size(), QSize(64, 64));
    EXPECT_EQ(qGray(exported("plain.png").pixel(5, 5)), 55);
    EXPECT_TRUE(exportTo("plain", "picture", {}).ends_with("already exists; choose another name"));
    exportTo("named", "picture", {"overlays", "details"});
    exportTo("first", "picture", {"overlays"});

    const auto firstRun = driver.session().study().runs.at(0).handle;
    openRun({{"PatientName", "Other^Person"}, {"PatientID", "7"}, {"StudyDate", "20200101"}});
    WindowDriver::waitFor([&] { return driver.session().study().runs.at(0).handle != firstRun; });
    driver.waitForAnalysis();
    driver.press(Qt::Key_End);
    expectFrame(10);
    driver.press(Qt::Key_I);
    exportTo("second", "picture", {"overlays"});
    EXPECT_EQ(exported("first.png"), exported("second.png")) << "nothing in it depends on who the patient is";
    EXPECT_GT(exported("named.png").height(), exported("first.png").height());
}

TEST_F(Tools, ExportARunAtItsTrueRateWhateverTheSpeed) {
    openRun({{"FrameTime", "133.3"}});
    driver.press(Qt::Key_Plus);
    exportTo("clips/a.png", "video", {});
    exportTo("clips/b", "video", {"overlays"});

    driver.drop(folder.path() / "clips");
    WindowDriver::waitFor([&] { return driver.text("patientName") == "a.mp4"; });
    EXPECT_NEAR(driver.session().study().runs.at(0).frameTimesMs.at(9), 9 * 133.3, 0.1);
    driver.press(Qt::Key_End);
    expectFrame(10);
    EXPECT_NEAR(greyAt(50, 32), 100, 2);
    driver.click("joinClips");
    EXPECT_EQ(driver.session().study().runs.at(1).columns, 1024);
}

}  // namespace
}  // namespace cathlens::test
