#include <QApplication>
#include <QLineEdit>
#include <QTabBar>
#include <fstream>
#include <nlohmann/json.hpp>

#include "clinical/Differences.h"
#include "clinical/Questions.h"
#include "documents/WorksheetJson.h"
#include "ui/ReaderFixture.h"

namespace cathlens::test {
namespace {

class WorksheetInWindow : public WithReader {
protected:
    void SetUp() override {
        openStudy("A");
        type("reader", "AK");
    }

    /// The controls that give the lesion's answers, in order.
    static QStringList controlsFor(const Lesion& lesion, Dominance dominance) {
        QStringList controls;
        for (const Question& question : lesionQuestions()) {
            const auto choices = question.choices(lesion, dominance);
            if (!choices.empty() && question.answerOf(lesion) != choices.front()) {
                controls << QString("ask_%1/%2").arg(question.key, question.answerOf(lesion).c_str());
            }
        }
        return controls;
    }

    void enterByMouse(const Worksheet& worksheet) {
        chooseTab("panelTabs", 1);
        click(QString("%1Dominant").arg(nameOf(worksheet.dominance)));
        int tab = 0;
        for (const Lesion& lesion : worksheet.lesions) {
            if (tab++ > 0) {
                chooseTab("lesions", tab - 1);
            }
            std::ranges::for_each(numbersOf(lesion.segments), [&](const std::string& number) { clickSegment(number); });
            std::ranges::for_each(controlsFor(lesion, worksheet.dominance),
                                  [&](const QString& control) { click(control); });
        }
        if (!worksheet.diffuse.empty()) {
            chooseTab("lesions", tab + 1);
            std::ranges::for_each(numbersOf(worksheet.diffuse),
                                  [&](const std::string& number) { clickSegment(number); });
        }
        click("sign");
    }

    void tabTo(const QString& path, Qt::Key key = Qt::Key_Tab) {
        for (int presses = 0; presses < 200 && !driver.find(path).hasFocus(); ++presses) {
            driver.press(key);
        }
        ASSERT_TRUE(driver.find(path).hasFocus()) << path.toStdString();
    }

    void typeSegments(const std::set<Segment>& segments) {
        for (const char letter : listOf(segments)) {
            QTest::keyClick(driver.window().windowHandle(), letter);
        }
        press(Qt::Key_Return);
    }

    void enterByKeyboard(const Worksheet& worksheet) {
        press(Qt::Key_N);
        tabTo(QString("%1Dominant").arg(nameOf(worksheet.dominance)), Qt::Key_Backtab);
        press(Qt::Key_Space);
        for (const Lesion& lesion : worksheet.lesions) {
            press(Qt::Key_N);
            typeSegments(lesion.segments);
            for (const QString& control : controlsFor(lesion, worksheet.dominance)) {
                tabTo(control);
                press(Qt::Key_Space);
            }
        }
        if (!worksheet.diffuse.empty()) {
            press(Qt::Key_N);
            tabTo("lesions", Qt::Key_Backtab);
            press(Qt::Key_Right);
            tabTo("segments");
            typeSegments(worksheet.diffuse);
        }
        press(Qt::Key_Return, Qt::ControlModifier);
    }
};

TEST_F(WorksheetInWindow, GivesTheOfficialCalculatorsTotalsByMouseAndByKeyboard) {
    if (qEnvironmentVariableIsEmpty("CATHLENS_TEST_DATA")) {
        GTEST_SKIP() << "CATHLENS_TEST_DATA is not set";
    }
    std::ifstream cases(qgetenv("CATHLENS_TEST_DATA").toStdString() + "/syntax/cases.jsonl");
    int number = 0;
    for (std::string line; std::getline(cases, line);) {
        // Occlusions with either fork, two lesions, left dominance and diffuse disease.
        if (!std::set{2, 19, 32, 39, 40}.contains(++number)) {
            continue;
        }
        const auto recorded = nlohmann::json::parse(line);
        const Worksheet worksheet = parseWorksheet(recorded["worksheet"]);
        for (const bool byMouse : {true, false}) {
            type("reader", QString("Reader %1 %2").arg(number).arg(byMouse ? "mouse" : "keys"));
            byMouse ? enterByMouse(worksheet) : enterByKeyboard(worksheet);
            const Assessment signedOne = storedReadings().back().assessment;
            EXPECT_EQ(signedOne.worksheet, worksheet) << number;
            EXPECT_EQ(std::stod(driver.text("worksheetTotal")), recorded["total"].get<double>()) << number;
        }
    }
    EXPECT_EQ(storedReadings().size(), 10);
}

TEST_F(WorksheetInWindow, TakesThreeLesionsInUnder25ClicksAndShowsItsArithmetic) {
    using enum Segment;
    enterByMouse({.lesions = {{.segments = {s6, s7},
                               .bifurcation = Medina{true, true, true},
                               .angleUnder70 = true,
                               .longerThan20mm = true,
                               .calcified = true},
                              {.segments = {s11}, .tortuous = true, .treated = true},
                              {.segments = {s2},
                               .occlusion = Occlusion{
                                   .startsIn = s2, .oldOrUnknownAge = true, .bluntStump = true, .firstFilling = s4}}}});
    EXPECT_LT(clicks, 25);
    EXPECT_EQ(driver.text("worksheetTotal"), "31, intermediate");
    EXPECT_EQ(driver.text("sums"), "Left 23, right 8. 18 + 5 + 8 = 31. Residual 26.");
    EXPECT_TRUE(driver.text("arithmetic").starts_with("   5   Segment 2, occluded: 5 × 1\n+ 1   Older"));
    EXPECT_EQ(driver.text("readings"), "AK: 31, intermediate, 3 vessels");
}

TEST_F(WorksheetInWindow, AsksOnlyWhatAppliesWarnsAndUndoes) {
    chooseTab("panelTabs", 1);
    clickSegment("4");
    EXPECT_FALSE(driver.find("ask_aorto_ostial").isVisible() || driver.find("ask_blunt_stump").isVisible());
    click("ask_long/Yes");
    click("ask_occlusion/Yes");
    EXPECT_TRUE(driver.find("ask_blunt_stump").isVisible() && !driver.find("ask_long").isVisible() &&
                !driver.find("ask_medina").isVisible());
    clickSegment("6");
    EXPECT_EQ(driver.text("worksheetWarnings"), "Lesion 1: its segments do not touch.");
    click("sign");
    EXPECT_EQ(driver.text("readingComplaint"), "Choose right or left dominance.");

    click("leftDominant");
    EXPECT_TRUE(driver.text("worksheetWarnings").starts_with("Removed, as a left-dominant heart has none: 4."));
    for (int step = 0; step < 3; ++step) {
        press(Qt::Key_Z, Qt::ControlModifier);
    }
    EXPECT_EQ(driver.text("worksheetTotal"), "3, low");
    press(Qt::Key_Z, Qt::ControlModifier | Qt::ShiftModifier);
    EXPECT_EQ(driver.text("worksheetTotal"), "5, low");
}

TEST_F(WorksheetInWindow, ReturnsToAPinAndIsThereAfterARestart) {
    chooseTab("panelTabs", 1);
    clickSegment("7");
    driver.click("pane2");
    press(Qt::Key_End);
    expectFrame(4, 2);
    press(Qt::Key_P);
    QTest::mouseClick(&driver.pane(2), Qt::LeftButton, {}, driver.pane(2).pictureArea().center().toPoint());
    driver.waitForArchive();
    const Assessment shown = driver.session().desk().assessment();
    EXPECT_NEAR(present(shown.worksheet.lesions.at(0).pin).x, 32, 0.5);

    press(Qt::Key_1);
    press(Qt::Key_Left);
    chooseTab("lesions", 0);
    EXPECT_EQ(driver.pane(1).run(), 1);
    expectFrame(4);

    WindowDriver second(folder.path());
    second.session().reopen(present(driver.session().studyId()));
    second.waitForAnalysis();
    second.session().desk().setName("ak");
    second.waitForArchive();
    EXPECT_EQ(second.session().desk().assessment(), shown);
}

TEST_F(WorksheetInWindow, IsAmendedOnlyWithAReasonAndKeepsBothVersions) {
    type("total", "12");
    driver.pressIn("readingKind", Qt::Key_N);
    driver.waitForArchive();
    type("whyNotEvaluable", "<b>Grafts</b>");
    EXPECT_EQ(driver.text("readingComplaint"), "Say why you are amending the signed reading.");
    type("whyAmended", "Read the notes");
    EXPECT_EQ(driver.text("readings"), "AK: not evaluable: <b>Grafts</b> (amended)");
    driver.choose("readingMenu", "History");
    const auto history = rowsOf("history");
    ASSERT_EQ(history.size(), 2);
    EXPECT_TRUE(history[0].ends_with("|12, low||") && history[1].ends_with("|amended|Read the notes"));
}

TEST_F(WorksheetInWindow, TakesWhatIsTypedWithoutEnterAndSignsNothingThatItRefused) {
    const auto typeOnly = [&](const QString& path, const QString& text) {
        driver.find<QLineEdit>(path).setFocus();
        driver.find<QLineEdit>(path).selectAll();
        QTest::keyClicks(&driver.find(path), text);
    };
    chooseTab("panelTabs", 1);
    typeOnly("reader", "MB");
    click("rightDominant");
    typeOnly("segments", "6 7");
    chooseTab("lesions", 0);
    typeOnly("segments", "13 15");
    click("sign");
    EXPECT_EQ(driver.text("readingComplaint"), "Correct the segments that are typed in the worksheet.");
    typeOnly("segments", "13");
    press(Qt::Key_Return, Qt::ControlModifier);
    EXPECT_EQ(driver.text("readings"), "MB: 13, low, 2 vessels");
}

TEST_F(WorksheetInWindow, ThatBeganFromTheDraftSaysSo) {
    nameSides();
    chooseTab("panelTabs", 1);
    click("fromDraft");
    click("rightDominant");
    click("sign");
    EXPECT_EQ(storedReadings().at(0).assessment.draftPack, "anatomy");
}

TEST_F(WorksheetInWindow, OfTwoReadersEndsInASignedReference) {
    using enum Segment;
    enterByMouse({.lesions = {{.segments = {s6}, .calcified = true}}});
    type("reader", "MB");
    enterByMouse({.lesions = {{.segments = {s6}}, {.segments = {s2}}}});
    driver.choose("readingMenu", "Consensus");
    EXPECT_EQ(rowsOf("differences"),
              (std::vector<std::string>{"Lesion in 6: Heavy calcification|Yes|No", "Lesion in 2|No|Yes"}));
    EXPECT_EQ(driver.find<CoronaryDiagram>("firstReading/diagram").ringed(), std::set{s2});

    click("secondReading/begin");
    driver.takeFocus();
    chooseTab("lesions", 0);
    click("ask_calcified/Yes");
    click("sign");
    const Reading reference = storedReadings().back();
    EXPECT_TRUE(reference.round == Round::reference && reference.reader == "MB" && !reference.blind);
    EXPECT_TRUE(driver.text("readings").ends_with("MB: 9, low, 2 vessels\nReference: 11, low, 2 vessels"));
    EXPECT_EQ(driver.text("worksheetTotal"), "9, low") << "the desk is MB's own again";
}

}  // namespace
}  // namespace cathlens::test
