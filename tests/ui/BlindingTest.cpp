#include <QAbstractButton>
#include <QComboBox>
#include <QDialog>
#include <QLineEdit>

#include "agreement/AgreementView.h"
#include "support/TinyPacks.h"
#include "ui/ReaderFixture.h"

namespace cathlens::test {
namespace {

/// Study A has results from every model, and MB's reading of 47.5 for one vessel.
class Blinding : public WithReader {
protected:
    void SetUp() override {
        writeTinyPacks(folder.path() / "models", TrainedOn::simulation);
        type("reader", "MB");
        openStudy("A");
        nameSides();
        secrets = {"47.5",        "MB:",     "tiny-regressor", "tiny-treatment", "Views for",
                   "Predicted (", "Draft (", "Evidence for",   "by view"};
        type("total", "47.5");
    }

    void becomeBlind(const QString& name) {
        press(Qt::Key_B, Qt::ControlModifier);
        type("reader", name);
    }

    /// All the text that can be seen or opened with one click, on every page and panel.
    QString everythingOnShow() {
        QStringList texts;
        for (const auto& [view, panel] : {std::pair{0, 0}, {2, 0}, {1, 2}, {1, 1}, {1, 0}}) {
            chooseTab("views", view);
            driver.find<QTabWidget>("panels").setCurrentIndex(panel);
            for (const QWidget* widget : driver.window().findChildren<QWidget*>()) {
                if (widget->isVisible()) {
                    texts << widget->property("text").toString() << widget->toolTip();
                    const auto* menu = qobject_cast<const QComboBox*>(widget);
                    for (int item = 0; menu != nullptr && item < menu->count(); ++item) {
                        texts << menu->itemText(item);
                    }
                }
            }
            std::ranges::transform(rowsOf("studyList"), std::back_inserter(texts), QString::fromStdString);
        }
        return texts.join('\n');
    }

    QStringList secretsOnShow() {
        const QString shown = everythingOnShow();
        QStringList found;
        std::ranges::copy_if(secrets, std::back_inserter(found),
                             [&](const QString& secret) { return shown.contains(secret); });
        return found;
    }

    /// In the scene that both a pane and an export paint, under any overlay.
    bool hasHeat() {
        Scene scene = driver.pane(1).scene();
        const ShownFrame shown = present(driver.pane(1).playhead()->shown());
        return std::ranges::any_of(std::array{Overlay::scoreHeat, Overlay::treatmentHeat, Overlay::sideHeat},
                                   [&](Overlay overlay) {
                                       scene.overlay = overlay;
                                       return !imageOf(scene, shown).allGray();
                                   });
    }

    QStringList secrets;
};

TEST_F(Blinding, HoldsOnEveryScreenUntilTheReaderSigns) {
    WindowDriver::waitFor([&] { return driver.frameIn(1) > 0; });
    EXPECT_GE(secretsOnShow().size(), 7) << "the search finds what is there to be found";
    EXPECT_TRUE(hasHeat());

    becomeBlind("AK");
    EXPECT_EQ(secretsOnShow().join(", ").toStdString(), "");
    EXPECT_FALSE(hasHeat());
    EXPECT_EQ(driver.text("draft/notes"), "Hidden until you sign your reading.");
    press(Qt::Key_G);
    click("run2/right");
    driver.waitForAnalysis();
    EXPECT_EQ(secretsOnShow().join(", ").toStdString(), "") << "nor does a new analysis show";
    chooseTab("panelTabs", 1);
    EXPECT_FALSE(driver.find("fromDraft").isVisible());

    chooseTab("views", 2);
    driver.drop(folder.write("scores.csv", "study,MB,CD\nA,47.5,40\n"));
    EXPECT_TRUE(driver.text("problem").ends_with("Leave blind mode first."));
    driver.window().findChild<AgreementView*>()->exportTo(folder.path() / "export", /*withNames=*/true);
    EXPECT_TRUE(driver.text("problem").starts_with("There is nothing to export"));

    chooseTab("views", 1);
    type("total", "20");
    EXPECT_TRUE(storedReadings().back().blind);
    EXPECT_GE(secretsOnShow().size(), 7);
    type("reader", "CD");
    EXPECT_EQ(secretsOnShow().join(", ").toStdString(), "") << "for the next reader at the same screen";
}

TEST_F(Blinding, OutlastsARestart) {
    becomeBlind("AK");
    WindowDriver::waitFor(
        [&] { return Preferences(folder.path() / "preferences.ini").value("reader/name", QString()) == "AK"; });
    WindowDriver second(folder.path());
    bool sawResult = false;
    QObject::connect(&second.session(), &Session::findingsChanged, [&] {
        sawResult = sawResult || std::holds_alternative<Regression>(second.session().findings().regression);
    });
    second.drop(folder.path() / "studies/A");
    second.waitForAnalysis();
    EXPECT_FALSE(sawResult);
    EXPECT_EQ(second.text("readings"), "");
}

TEST_F(Blinding, IsLostForGoodByOneLook) {
    becomeBlind("AK");
    press(Qt::Key_B, Qt::ControlModifier);
    press(Qt::Key_B, Qt::ControlModifier);
    EXPECT_EQ(driver.text("readingState"), "Not blind: you saw a result before");
    type("total", "20");
    EXPECT_FALSE(storedReadings().back().blind);
}

TEST_F(Blinding, IsLostByALookWhileTheArchiveIsOutOfReach) {
    driver.session().useArchive("postgresql:///none?host=" + QString::fromStdString(folder.path()), {});
    type("reader", "AK");
    openStudy("B");
    nameSides();
    EXPECT_NE(driver.text("regression/headline"), "");

    press(Qt::Key_B, Qt::ControlModifier);
    driver.session().useArchive({}, {});
    openStudy("B");
    type("total", "20");
    EXPECT_FALSE(storedReadings().back().blind);
}

TEST_F(Blinding, LastsThroughTwoRoundsOfTheWorklist) {
    becomeBlind("AK");
    openStudy("B");
    const auto signAndNext = [&](const QString& total) {
        driver.find("total").setFocus();
        QTest::keyClicks(&driver.find("total"), total);
        press(Qt::Key_Return, Qt::ControlModifier | Qt::ShiftModifier);
    };
    signAndNext("33.5");
    waitForStudy("A");
    signAndNext("33.5");
    EXPECT_TRUE(driver.text("news").starts_with("There is no other study"));
    EXPECT_EQ(rowsOf("studyList").at(0), "B|B|Signed|AK: 33.5|");

    driver.pressIn("round", Qt::Key_S);
    click("nextUnread");
    driver.waitForAnalysis();
    secrets << "33.5";
    EXPECT_EQ(secretsOnShow().join(", ").toStdString(), "");
    const std::string first = driver.session().study().identity.patientId;
    signAndNext("30");
    waitForStudy(first == "A" ? "B" : "A");
    type("total", "31");
    EXPECT_TRUE(
        driver.text("readings").ends_with("AK: 33.5, high (blind)\nAK (second round): 31, intermediate (blind)"));
}

}  // namespace
}  // namespace cathlens::test
