#include <QAction>
#include <QComboBox>
#include <QPushButton>

#include "archive/Scores.h"
#include "files/Files.h"
#include "models/ModelManager.h"
#include "support/DicomFile.h"
#include "support/TinyPacks.h"
#include "ui/WindowDriver.h"

namespace cathlens::test {
namespace {

void waitUntilListed(WindowDriver& driver) {
    WindowDriver::waitFor([&] { return driver.find("modelManager/import").isEnabled(); });
    QCoreApplication::processEvents();
    QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
}

TEST(ModelManager, GivesARealStudyAScoreAsSoonAsAPackIsAdded) {
    const Scratch folder;
    writeTinyPacks(folder.path() / "elsewhere", TrainedOn::patients);
    for (const char* series : {"1", "2"}) {
        DicomFile{noiseFrames(4, 64), {{"SeriesNumber", series}}}.writeTo(folder.path() / "study" / series);
    }
    WindowDriver driver(folder.path());
    driver.drop(folder.path() / "study");
    driver.waitForAnalysis();
    driver.click("run1/left");
    driver.click("run2/right");
    driver.waitForAnalysis();
    EXPECT_EQ(driver.text("regression/headline"), "");

    driver.click("packs");
    waitUntilListed(driver);
    EXPECT_TRUE(driver.find("modelManager/mvl/install").isVisible());
    EXPECT_EQ(driver.text("modelManager/demo/status"), "regressor, in use, for simulated studies only");

    auto& manager = driver.find<ModelManager>("modelManager");
    manager.importFolder(folder.path() / "study", TrainedOn::patients);
    waitUntilListed(driver);
    EXPECT_TRUE(driver.text("modelManager/packProblem").starts_with("There are 0 left and 0 right checkpoints"));

    manager.addFolder(folder.path() / "elsewhere/tiny-regressor");
    waitUntilListed(driver);
    driver.waitForAnalysis();
    EXPECT_TRUE(driver.text("regression/notes").starts_with("Source: tiny-regressor"));
    EXPECT_TRUE(driver.text("regression/views").starts_with("Left by view: "));
    EXPECT_TRUE(driver.find("regression/scale").isVisible());

    driver.click("modelManager/tiny-regressor/remove");
    driver.click("modelManager/confirm");
    waitUntilListed(driver);
    driver.waitForAnalysis();
    EXPECT_EQ(driver.text("regression/headline"), "");
}

TEST(ModelManager, GivesAStepToASelectorAndTakesItBack) {
    const Scratch folder;
    writeBrightnessPack(folder.path() / "models/bright", SelectorArchitecture(), TrainedOn::patients);
    WindowDriver driver(folder.path());
    driver.drop(DicomFile{noiseFrames(4, 64)}.writeTo(folder.path() / "study"));
    driver.waitForAnalysis();
    driver.click("packs");
    waitUntilListed(driver);
    for (const auto& [button, sources] :
         {std::pair{"modelManager/bright/use", "Source of sides: anatomy; of key frames: bright."},
          {"modelManager/bright/stop", "Source of sides and key frames: anatomy."}}) {
        driver.click(button);
        waitUntilListed(driver);
        driver.waitForAnalysis();
        EXPECT_EQ(driver.text("runSources"), sources);
    }
}

TEST(FirstLaunch, ShowsAScoreItsHeatMapAndAFilledPlot) {
    const Scratch folder;
    writeFile(folder.path() / "demonstration/studies/left-by-a-launch-that-was-killed", "");
    for (int launch = 0; launch < 2; ++launch) {
        WindowDriver driver(folder.path());
        driver.session().openDemonstration(folder.path() / "demonstration");
        driver.waitForAnalysis();
        EXPECT_TRUE(driver.text("regression/notes").starts_with("Source: demo"));
        EXPECT_EQ(driver.find<QComboBox>("overlay").currentText(), "Grad-CAM: score");
        EXPECT_TRUE(driver.text("treatment/notes").find("Source: demo-treatment") != std::string::npos);
        driver.click("treatment/view1");
        EXPECT_EQ(driver.find<QComboBox>("overlay").currentText(), "Grad-CAM: treatment");
        EXPECT_FALSE(driver.session().findings().voteOf(0)->heat.empty());

        driver.chooseTab("views", 2);
        WindowDriver::waitFor([&] { return driver.find<QComboBox>("other").currentText() == "Predicted (demo)"; });
        EXPECT_EQ(driver.find<QComboBox>("reference").currentText(), "Simulator's truth");
        Archive archive({folder.path() / "archive.sqlite"});
        const ScoreTable scores = scoresFor(archive, {.simulated = true}, {});
        const auto regressor = std::ranges::find(scores.raters(), "Predicted (demo)") - scores.raters().begin();
        EXPECT_EQ(scores.pairs(0, static_cast<size_t>(regressor)).size(), 10);
    }
}

}  // namespace
}  // namespace cathlens::test
