#pragma once

#include <QTableWidget>

#include "scoring/CoronaryDiagram.h"
#include "ui/ViewerFixture.h"

namespace cathlens::test {

/// Reading in the window. Each step waits until the archive has it.
class WithReader : public WithViewer {
protected:
    /// Three simulated runs of noise, which the filter rejects until a person names their sides.
    std::filesystem::path writeStudy(const std::string& patient) {
        const Attributes attributes{{"PatientID", patient}, {"PatientName", patient}, {"SyntheticData", "YES"}};
        return write("studies/" + patient, std::vector(3, DicomFile{noiseFrames(4, 64), attributes}));
    }

    void openStudy(const std::string& patient) {
        driver.drop(writeStudy(patient));
        waitForStudy(patient);
    }

    void waitForStudy(const std::string& patient) {
        WindowDriver::waitFor([&] { return driver.session().study().identity.patientId == patient; });
        driver.waitForAnalysis();
    }

    void nameSides() {
        for (const char* button : {"run1/left", "run2/left", "run3/right"}) {
            click(button);
        }
        driver.waitForAnalysis();
    }

    void click(const QString& path) {
        EXPECT_TRUE(driver.find(path).isVisible()) << path.toStdString();
        driver.click(path);
        count();
    }

    void clickSegment(const std::string& number) {
        auto& diagram = driver.find<CoronaryDiagram>("panels/diagram");
        QTest::mouseClick(&diagram, Qt::LeftButton, {}, diagram.placeOf(present(segmentNumbered(number))).toPoint());
        count();
    }

    void chooseTab(const QString& path, int index) {
        driver.chooseTab(path, index);
        count();
    }

    void type(const QString& path, const QString& text) {
        driver.type(path, text);
        driver.waitForArchive();
    }

    void press(Qt::Key key, Qt::KeyboardModifiers modifiers = {}) {
        driver.press(key, modifiers);
        driver.waitForArchive();
    }

    std::vector<Reading> storedReadings() {
        Archive archive(driver.session().archive().place());
        return readingsOf(archive, present(driver.session().studyId()));
    }

    /// A row's cells, with bars between.
    std::vector<std::string> rowsOf(const QString& path) {
        const auto& table = driver.find<QTableWidget>(path);
        std::vector<std::string> rows;
        for (int row = 0; row < table.rowCount(); ++row) {
            QStringList cells;
            for (int column = 0; column < table.columnCount(); ++column) {
                cells << table.item(row, column)->text();
            }
            rows.push_back(cells.join('|').toStdString());
        }
        return rows;
    }

    int clicks = 0;

private:
    void count() {
        ++clicks;
        driver.waitForArchive();
        QCoreApplication::processEvents();
    }
};

}  // namespace cathlens::test
