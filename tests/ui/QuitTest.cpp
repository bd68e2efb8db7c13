#include <QLineEdit>
#include <QTcpServer>

#include "archive/Readings.h"
#include "archive/Studies.h"
#include "files/Files.h"
#include "session/Agenda.h"
#include "session/PacsBook.h"
#include "ui/ViewerFixture.h"

namespace cathlens::test {
namespace {

namespace fs = std::filesystem;

/// Each job here would never end by itself, so the window can only close by cancelling it.
class Quitting : public testing::Test {
protected:
    Quitting() {
        // The real helper, with its answers withheld once `stall` exists.
        const auto helper =
            folder.write("helper", std::format("#!/bin/sh\n[ -e '{0}' ] || exec '{1}'\necho >>'{0}'\nexec sleep 600\n",
                                               stall.string(), decoderProgram().string()));
        fs::permissions(helper, fs::perms::owner_all);
        driver = std::make_unique<WindowDriver>(folder.path(), helper);
        greyRun({{"PatientName", "Zebedee^Q"}, {"PatientID", "ID-77"}}).writeTo(study / "1");
    }

    void stallNewHelpers() { writeFile(stall, ""); }
    void waitForAStalledHelper() {
        WindowDriver::waitFor([&] { return fs::file_size(stall) > 0; });
    }

    void quit() {
        driver->window().close();
        driver.reset();
    }

    Scratch folder;
    fs::path stall = folder.path() / "stall";
    fs::path study = folder.path() / "Zebedee";
    std::unique_ptr<WindowDriver> driver;
};

TEST_F(Quitting, WhileJobsWaitForACodecKeepsAReadingThatWasStillBeingSaved) {
    driver->drop(study);
    driver->waitForAnalysis();
    const StudyId id = present(driver->session().studyId());
    driver->type("reader", "AK");
    driver->waitForArchive();
    stallNewHelpers();
    driver->session().agenda().add({study});
    driver->session().open({study});
    waitForAStalledHelper();
    driver->type("total", "12");
    quit();

    Archive archive({folder.path() / "archive.sqlite"});
    const auto readings = readingsOf(archive, id);
    ASSERT_EQ(readings.size(), 1);
    EXPECT_EQ(scoresOf(readings.front().assessment).total, Points::nearest(12));
}

TEST_F(Quitting, WhileAnExportWaitsForAFrameLeavesNoFile) {
    greyRun({{"Modality", "US"}}, 400, 1).writeTo(study / "1");  // Not analysed, so its frames are not in the cache.
    driver->drop(study);
    WindowDriver::waitFor([&] { return driver->frameIn(1) > 0; });
    driver->find<QAction>("export").trigger();
    driver->click("exporter/video");
    driver->find<QLineEdit>("exporter/file").setText((folder.path() / "out/clip.mp4").c_str());
    fs::create_directory(folder.path() / "out");
    stallNewHelpers();
    driver->click("exporter/save");
    waitForAStalledHelper();
    quit();
    EXPECT_TRUE(fs::is_empty(folder.path() / "out"));
}

TEST_F(Quitting, WhileAPacsIsSilentKeepsItsSettings) {
    QTcpServer silent;
    ASSERT_TRUE(silent.listen(QHostAddress::LocalHost));
    const PacsNode node{
        .name = "Silent", .host = "127.0.0.1", .port = silent.serverPort(), .title = "SILENT", .timeoutSeconds = 3600};
    driver->session().pacs().save(node, {});
    WindowDriver::waitFor([&] { return !driver->session().pacs().nodes().empty(); });
    driver->press(Qt::Key_F, Qt::ControlModifier);
    driver->find<QLineEdit>("pacs/name").setText("Zebedee");
    driver->click("pacs/find");
    WindowDriver::waitFor([&] { return silent.hasPendingConnections(); });
    quit();
    EXPECT_EQ(nodeNamed(folder.path() / "pacs.json", "Silent").port, node.port);
}

TEST_F(Quitting, LeavesNoPatientDetailsOnTheConsole) {
    const auto cutShort = greyRun({{"PatientName", "Zebedee^Q"}, {"PatientID", "ID-77"}}).writeTo(study / "2");
    fs::resize_file(cutShort, fs::file_size(cutShort) / 2);
    writeFile(study / "Zebedee.mp4", std::string("\0\0\0 ftypisom", 12));
    testing::internal::CaptureStdout();
    testing::internal::CaptureStderr();
    driver->drop(study);
    driver->waitForAnalysis();
    const std::string shown = driver->text("problem");
    quit();
    const std::string console = testing::internal::GetCapturedStdout() + testing::internal::GetCapturedStderr();
    EXPECT_TRUE(QString::fromStdString(shown).contains("Zebedee")) << "the window names the damaged files";
    EXPECT_FALSE(QString::fromStdString(console).contains(QRegularExpression("Zebedee|ID-77"))) << console;
}

}  // namespace

}  // namespace cathlens::test
