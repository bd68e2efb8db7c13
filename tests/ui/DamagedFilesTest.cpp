#include <QMessageBox>
#include <fstream>

#include "archive/Backup.h"
#include "files/Files.h"
#include "session/PacsBook.h"
#include "ui/WindowDriver.h"

namespace cathlens::test {
namespace {

namespace fs = std::filesystem;

class DamagedFiles : public testing::Test {
protected:
    Scratch folder;
    fs::path archiveFile = folder.path() / "archive.sqlite";

    void replaceInTheWindow() {
        const std::string damaged = readFile(archiveFile, 1);
        WindowDriver driver(folder.path());
        const auto countStudies = [&] {
            int count = -1;
            driver.session().archive().run([&](Archive& archive) {
                count = archive.value("SELECT count(*) FROM studies").toInt();
                return ArchiveLink::Reply();
            });
            driver.waitForArchive();
            return count;
        };
        EXPECT_EQ(countStudies(), -1);
        EXPECT_TRUE(driver.text("problem").ends_with("Replace the damaged archive.")) << driver.text("problem");

        driver.choose("archiveMenu", "Replace the damaged");
        driver.click("confirm");
        driver.waitForArchive();
        EXPECT_EQ(countStudies(), 0);
        EXPECT_TRUE(driver.text("news").starts_with("The archive is now empty")) << driver.text("news");
        EXPECT_EQ(driver.text("problem"), "");
        EXPECT_EQ(readFile(fs::directory_iterator(folder.path() / "backups")->path(), 1), damaged);
    }
};

TEST_F(DamagedFiles, AnArchiveThatIsNoDatabaseIsKeptAndReplaced) {
    std::ofstream(archiveFile) << std::string(5000, 'x');
    replaceInTheWindow();
}

TEST_F(DamagedFiles, AnArchiveThatWasCutShortIsKeptAndReplaced) {
    {
        const Archive whole({archiveFile});
    }
    fs::resize_file(archiveFile, fs::file_size(archiveFile) / 2);
    replaceInTheWindow();
}

TEST_F(DamagedFiles, ASoundArchiveIsNeverSetAside) {
    {
        const Archive whole({archiveFile});
    }
    EXPECT_TRUE(failsWith("is not damaged", [&] { setAsideDamaged(archiveFile); }));
    EXPECT_TRUE(fs::exists(archiveFile));
}

TEST_F(DamagedFiles, AListOfPacsIsKeptWhenANewOneIsBegun) {
    const std::string written = R"([{"name": "Cardiology", "ho)";
    std::ofstream(folder.path() / "pacs.json") << written;
    WindowDriver driver(folder.path());
    driver.press(Qt::Key_F, Qt::ControlModifier);
    WindowDriver::waitFor([&] { return driver.text("pacsOutcome").starts_with("The list of PACS cannot be read"); });
    driver.session().pacs().save({.name = "New", .host = "127.0.0.1", .title = "NEW"}, {});
    WindowDriver::waitFor([&] { return driver.session().pacs().nodes().size() == 1; });
    EXPECT_EQ(readFile(folder.path() / "pacs.json.damaged", 1), written);
}

TEST_F(DamagedFiles, APackThatCannotBeReadIsNamedAndCanBeRemoved) {
    writeFile(folder.path() / "models/broken/manifest.json", "{");
    WindowDriver driver(folder.path());
    driver.press(Qt::Key_M, Qt::ControlModifier);
    WindowDriver::waitFor([&] { return driver.find("modelManager/import").isEnabled(); });
    QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
    QCoreApplication::processEvents();
    EXPECT_EQ(driver.text("broken/status"), "cannot be read");
    driver.click("broken/remove");
    driver.click("confirm");
    WindowDriver::waitFor([&] { return fs::exists(folder.path() / "models/.removed broken/manifest.json"); });
    EXPECT_FALSE(fs::exists(folder.path() / "models/broken"));
}

TEST_F(DamagedFiles, SettingsKeepWhatCanBeReadAndTheUserIsToldOnce) {
    const fs::path file = folder.path() / "preferences.ini";
    const std::string written = "[reader]\nname=AK\n[archive]\nserver postgresql://db/cathlens\n";
    std::ofstream(file) << written;
    {
        WindowDriver driver(folder.path());
        const QString kept = driver.session().preferences().damagedFile();
        EXPECT_TRUE(driver.find<QMessageBox>("damagedSettings").text().contains(kept));
        EXPECT_EQ(readFile(kept.toStdString(), 1), written);
    }
    const Preferences next(file);
    EXPECT_TRUE(next.damagedFile().isEmpty());
    EXPECT_EQ(next.value("reader/name", QString()), "AK");
}

}  // namespace
}  // namespace cathlens::test
