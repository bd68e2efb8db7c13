#include <QDialog>
#include <QLineEdit>
#include <QWindow>

#include "agreement/AgreementView.h"
#include "files/Files.h"
#include "studies/ArchiveMenu.h"
#include "support/Postgres.h"
#include "tables/ScoreFile.h"
#include "ui/ReaderFixture.h"

namespace cathlens::test {
namespace {

namespace fs = std::filesystem;

const char* const fiveStudies = "study,AK,=A1\na,5,7\nb,15,13\nc,25,31\nd,35,35\ne,45,44\n";

class AgreementInWindow : public WithReader {
protected:
    std::vector<QPointF> pointsIn(const QString& chart, size_t count, QPalette::ColorRole role = QPalette::Highlight) {
        std::vector<QPointF> points;
        WindowDriver::waitFor([&] {
            points = patchesOf(WindowDriver::onScreen(driver.find(chart)), driver.window().palette().color(role));
            return points.size() == count;
        });
        std::ranges::sort(points, {}, &QPointF::x);
        return points;
    }

    QWindow* surfaceOf(const QString& chart) {
        const QPoint centre = driver.find(chart).mapTo(&driver.window(), driver.find(chart).rect().center());
        const auto surfaces = driver.window().windowHandle()->findChildren<QWindow*>();
        return *std::ranges::find_if(surfaces, [&](const QWindow* each) {
            return each->inherits("QVTKOpenGLWindow") && each->isVisible() && each->geometry().contains(centre);
        });
    }

    AgreementView& view = *driver.window().findChild<AgreementView*>();
};

TEST_F(AgreementInWindow, PlotsAnOpenedTableAndExportsIt) {
    driver.drop(folder.write("scores.csv", fiveStudies));
    WindowDriver::waitFor([&] { return driver.text("pairs") == "5"; });
    EXPECT_EQ(driver.text("bias"), "1.0");
    EXPECT_EQ(driver.text("limits"), "−5.2 to 7.2");
    pointsIn("blandAltman", 5);
    const QPoint lowByBoth = pointsIn("scatter", 5).front().toPoint() + QPoint(30, 8);
    const QColor zone = WindowDriver::onScreen(driver.find("scatter")).pixelColor(lowByBoth);
    EXPECT_GT(zone.green(), zone.red() + 20);
    EXPECT_EQ(rowsOf("confusion"), (std::vector<std::string>{"Low|2|0|0", "Intermediate|0|1|0", "High|0|0|2"}));
    EXPECT_EQ(rowsOf("withinBands").at(0), "Low|2|0.0|2.8|Too few studies");

    view.exportTo(folder.path() / "out", /*withNames=*/false);
    WindowDriver::waitFor([&] { return driver.text("news").starts_with("Exported to"); });
    const fs::path out = *fs::directory_iterator(folder.path() / "out");
    for (const std::string plot : {"bland-altman", "scatter", "violins"}) {
        EXPECT_FALSE(QImage((out / (plot + ".png")).c_str()).allGray()) << plot;
        EXPECT_NE(readFile(out / (plot + ".svg"), 1).find("<svg"), std::string::npos);
    }
    EXPECT_NE(readFile(out / "statistics.csv", 1).find("\n\"AK\",\"'=A1\",5,3.16228,1,"), std::string::npos);
    const ScorePair again = readScoreFile(out / "scores.csv").pairs(0, 1).at(2);
    EXPECT_TRUE(again.study == "case 3" && again.other == 31);
}

TEST_F(AgreementInWindow, ImportsAfterAPreviewAndLeadsFromAPointToItsStudy) {
    for (const char* patient : {"a", "b", "c", "d"}) {
        writeStudy(patient);
    }
    driver.drop(folder.path() / "studies");
    waitForStudy("a");
    chooseTab("views", 2);
    view.importTable(folder.write("scores.csv", fiveStudies));
    WindowDriver::waitFor([&] { return driver.window().findChild<QDialog*>("importer") != nullptr; });
    EXPECT_EQ(driver.text("importSummary"), "Scores in scores.csv: 8 to add, 0 already there, 2 left out.");
    EXPECT_EQ(rowsOf("importPreview").at(0), "e||AK|45|Left out: no such study; open it first");
    click("importScores");
    QTest::keyClick(&driver.find("source"), Qt::Key_End);
    WindowDriver::waitFor([&] { return driver.text("pairs") == "4"; });
    EXPECT_TRUE(driver.text("differenceCaption").ends_with("need at least 5 studies."));
    EXPECT_EQ(driver.text("limits"), "–");

    const auto points = pointsIn("scatter", 4);
    EXPECT_LT(QLineF(pointsIn("scatter", 1, QPalette::BrightText).at(0), points[0]).length(), 2) << "the open study";
    QWindow* surface = surfaceOf("scatter");
    QTest::mouseMove(surface, points[2].toPoint());
    WindowDriver::waitFor([&] { return driver.text("pointed") == "c: 25 and 31"; });
    QTest::mouseClick(surface, Qt::LeftButton, {}, points[2].toPoint());
    waitForStudy("c");
    EXPECT_TRUE(driver.text("readings").starts_with("AK: 25, intermediate (imported)"));
}

using ArchiveInWindow = WithReader;

TEST_F(ArchiveInWindow, IsSearchedBackedUpAndTakenToAServer) {
    auto& menu = driver.find<ArchiveMenu>("archiveMenu");
    type("reader", "AK");
    openStudy("Roe");
    openStudy("Doe");
    type("total", "12");
    menu.backUpTo(folder.path() / "backup.sqlite");
    driver.choose("archiveMenu", "Delete");
    click("confirm");
    EXPECT_EQ(rowsOf("studyList"), std::vector<std::string>{"Roe|Roe|Unread||"});

    const Postgres server;
    driver.choose("archiveMenu", "Location");
    driver.find<QLineEdit>("location/server").setText(server.address());
    driver.find<QLineEdit>("location/password").setText(Postgres::password);
    QTest::keyClick(&driver.find("location/password"), Qt::Key_Return);
    driver.waitForArchive();
    EXPECT_EQ(driver.text("news"), "The archive is ready.");
    EXPECT_TRUE(rowsOf("studyList").empty());
    WindowDriver::waitFor(
        [&] { return readFile(folder.path() / "preferences.ini", 1).find("postgresql") != std::string::npos; });
    EXPECT_EQ(readFile(folder.path() / "preferences.ini", 1).find("s3cret"), std::string::npos);

    QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
    menu.restoreFrom(folder.path() / "backup.sqlite");
    click("confirm");
    driver.takeFocus();
    type("search", "doe");
    EXPECT_EQ(rowsOf("studyList"), std::vector<std::string>{"Doe|Doe|Signed|AK: 12|"});
    emit driver.find<QTableWidget>("studyList").cellActivated(0, 0);
    waitForStudy("Doe");
    EXPECT_EQ(driver.text("readings"), "AK: 12, low");
}

TEST_F(ArchiveInWindow, NeverOpensAnotherPatientFromTheSameDrive) {
    openStudy("Doe");
    const StudyId doe = present(driver.session().studyId());
    fs::remove_all(folder.path() / "studies/Doe");
    fs::rename(writeStudy("Roe"), folder.path() / "studies/Doe");
    driver.session().reopen(doe);
    WindowDriver::waitFor(
        [&] { return driver.text("problem").starts_with("That study's files are no longer where they were"); });
}

}  // namespace
}  // namespace cathlens::test
