#include "archive/Cards.h"
#include "archive/Sightings.h"
#include "support/Orthanc.h"
#include "ui/MeetingFixture.h"

namespace cathlens::test {
namespace {

class MeetingInWindow : public WithMeeting {
protected:
    void prepare(std::initializer_list<const char*> patients) {
        showMeeting();
        for (size_t cases = 1; const char* patient : patients) {
            driver.drop(writeStudy(patient));
            waitForAgenda(cases++);
        }
    }

    CaseCard storedCard(size_t position) { return cardOf(archive, agenda().cases().at(position).id()); }

    void draftDecision(const QString& form) {
        for (const auto& [field, text] : {std::pair{"therapy", "PCI"},
                                          {"urgency", "Urgent"},
                                          {"reason", "Focal"},
                                          {"owner", "MB"},
                                          {"chair", "AK"},
                                          {"attendees", "AK, MB"}}) {
            enter(form + field, text);
        }
        click(form + "lad");
    }

    Archive archive{driver.session().archive().place()};
};

TEST_F(MeetingInWindow, WhatIsBeingTypedStaysWithItsPatientWhenTheClickerMovesOn) {
    prepare({"A", "B"});
    startPresenting();
    fill("meeting/card/lvef", "35");
    fill("meeting/decision/reason", "Of the first");
    pressOnScreen(Qt::Key_PageDown);

    EXPECT_TRUE(holds(slide(), {"Case 2 of 2 B"}));
    EXPECT_EQ(driver.find<QLineEdit>("meeting/card/lvef").text(), "");
    EXPECT_TRUE(storedCard(0).lvef == 35 && !storedCard(1).lvef);
    const auto items = agendaOf(archive, agenda().meeting().id);
    EXPECT_TRUE(present(items[0].draft).reason == "Of the first" && !items[1].draft);
    pressOnScreen(Qt::Key_PageUp);
    EXPECT_TRUE(holds(slide(), {"LVEF 35%", "Needs a signed reading."}));

    fill("meeting/card/lvef", "35%");
    pressOnScreen(Qt::Key_PageDown);
    EXPECT_TRUE(holds(slide(), {"Not saved for case 1. LVEF"}));
}

TEST_F(MeetingInWindow, AnImpossibleValueIsRefusedAndTheOldOneStays) {
    prepare({"A"});
    enter("card/lvef", "55");
    enter("card/lvef", "0.55");
    EXPECT_EQ(driver.text("meetingComplaint"), "LVEF, %: enter a number from 5 to 90.");
    EXPECT_EQ(driver.find<QLineEdit>("card/lvef").text(), "55");
    enter("meetingDate", "31 March");
    EXPECT_EQ(driver.text("meetingComplaint"), "Give the meeting's date as in 2026-03-31.");
}

TEST_F(MeetingInWindow, OneKeyHidesIdentityAndPicturesThatHoldIt) {
    showMeeting();
    const Attributes named{
        {"PatientName", "Doe^Jane"}, {"PatientID", "MRN77"}, {"StudyDate", "20260304"}, {"BurnedInAnnotation", "YES"}};
    driver.drop(write("named", {greyRun(named, 1, 200)}));
    waitForAgenda(1);
    startPresenting();
    auto& presenter = driver.find<Presenter>("presenter");
    WindowDriver::waitFor([&] { return presenter.loops().shownOf(Side::left).has_value(); });
    const auto greyInLeftPane = [&] {
        return qGray(presenter.grab().toImage().pixel(presenter.width() / 8, presenter.height() / 4));
    };
    EXPECT_TRUE(holds(slide(), {"Doe, Jane", "MRN77", "2026-03-04"}));
    EXPECT_NEAR(greyInLeftPane(), 200, 2);

    pressOnScreen(Qt::Key_H);
    EXPECT_FALSE(slide().contains(QRegularExpression("Doe|MRN77|2026"))) << slide().toStdString();
    EXPECT_EQ(greyInLeftPane(), 0);
    EXPECT_TRUE(driver.find<QCheckBox>("hidesIdentity").isChecked());
    pressOnScreen(Qt::Key_B);
    EXPECT_FALSE(slide().contains("Doe"));
}

TEST_F(MeetingInWindow, PreparingLeavesAReaderBlindAndPresentingDoesNot) {
    type("reader", "AK");
    prepare({"A", "B"});
    const auto hasSeenCase = [&](size_t position) {
        return hasSeen(archive, agenda().cases().at(position).id(), driver.session().desk().reader());
    };
    EXPECT_FALSE(hasSeenCase(0));
    startPresenting();
    EXPECT_TRUE(hasSeenCase(0) && !hasSeenCase(1));

    driver.session().desk().setBlind(true);
    EXPECT_FALSE(driver.find("presenter").isVisible() || driver.find("agenda").isVisible());
    driver.session().reopen(agenda().cases().at(1).id());
    waitForStudy("B");
    driver.choose("shareMenu", "Save the report as PDF");
    waitForNotice("Sign yours first");
}

TEST_F(MeetingInWindow, ADecisionIsSignedOnlyWhenCompleteAndAmendedOnlyWithAReason) {
    prepare({"A"});
    chooseTab("caseTabs", 1);
    click("decision/signDecision");
    EXPECT_EQ(driver.text("meetingComplaint"),
              "Choose the treatment. Give the reason. Name the owner, who sees to it.");
    draftDecision("decision/");
    EXPECT_TRUE(rowsOf("agenda").at(0).ends_with("|Unsigned changes"));
    click("decision/signDecision");
    EXPECT_TRUE(rowsOf("agenda").at(0).ends_with("|PCI (LAD), urgent\nSigned"));

    enter("decision/therapy", "CABG");
    click("decision/signDecision");
    EXPECT_EQ(driver.text("meetingComplaint"), "Say why you are amending the signed decision.");
    fill("decision/whyDecisionAmended", "New echo");
    click("decision/signDecision");
    const SignedDecision kept = decisionsOn(archive, agenda().current()->id()).at(0);
    EXPECT_TRUE(kept.version == 2 && kept.decision.therapy == Therapy::cabg && !kept.decision.voteWasVisible);
}

TEST_F(MeetingInWindow, ACardReachesTheStudyThatIsOpenInReview) {
    openStudy("A");
    nameSides();
    driver.choose("shareMenu", "Add to the meeting");
    waitForAgenda(1);
    showMeeting();
    const QObject listener;
    const auto watch = QObject::connect(&agenda(), &Agenda::recordsChanged, &listener, [&] {
        EXPECT_TRUE(std::holds_alternative<Regression>(agenda().current()->dossier.findings.regression));
    });
    enter("card/previous_cabg", "No");
    waitForAgenda(1);
    QObject::disconnect(watch);

    enter("card/previous_cabg", "Yes");
    waitForAgenda(1);
    driver.waitForAnalysis();
    for (const Findings* findings : {&driver.session().findings(), &agenda().current()->dossier.findings}) {
        EXPECT_NE(std::get<Unavailable>(findings->regression).reason.find("bypass surgery"), std::string::npos);
    }
}

TEST_F(MeetingInWindow, ACaseWhoseFilesHaveGoneSaysSoAndCanBeTriedAgain) {
    prepare({"A"});
    const StudyId study = agenda().current()->id();
    std::filesystem::rename(folder.path() / "studies", folder.path() / "ejected");
    click("newMeeting");
    agenda().add(std::vector{study});
    waitForAgenda(1);
    EXPECT_TRUE(holds(rowsOf("agenda").at(0).c_str(), {"Files not found"}));
    std::filesystem::rename(folder.path() / "ejected", folder.path() / "studies");
    click("resume");
    waitForAgenda(1);
    EXPECT_TRUE(holds(rowsOf("agenda").at(0).c_str(), {"Analysed"}));
}

TEST_F(MeetingInWindow, ACaseWithAFileThatNeverOpenedStaysPartial) {
    showMeeting();
    std::filesystem::resize_file(writeStudy("A") / "2", 300);
    driver.drop(folder.path() / "studies");
    waitForAgenda(1);
    EXPECT_TRUE(holds(rowsOf("agenda").at(0).c_str(), {"|Partial|"}));
    driver.choose("reportMenu", "Save the report as PDF");
    EXPECT_TRUE(holds(outputOf("pdftotext", {saveAs("report.pdf"), "-"}), {"PARTIAL"}));
}

TEST_F(MeetingInWindow, TheMinutesRunOnForAsManyPagesAsTheCasesNeed) {
    prepare({"A", "B", "C", "D", "E", "F"});
    for (size_t position = 0; position < 6; ++position) {
        agenda().goTo(position);
        enter("card/question", QString("Why? ").repeated(190) + QString("End%1").arg(position));
    }
    driver.choose("closingMenu", "Save the minutes");
    const QString minutes = outputOf("pdftotext", {saveAs("minutes.pdf"), "-"});
    EXPECT_TRUE(holds(minutes, {"Cases decided: 0 of 6", "End0", "End5", "Page 2 of"}));
    EXPECT_EQ(minutes.count("Why?"), 6 * 190);
}

TEST_F(MeetingInWindow, AnonymisingCopiesOnlyTheRunsThatWereLookedAtAndPassed) {
    open({greyRun({}), greyRun({}), greyRun({{"BurnedInAnnotation", "YES"}})});
    driver.choose("shareMenu", "Anonymise");
    const auto judge = [&](const char* button) {
        EXPECT_FALSE(driver.find("writeCopy").isEnabled() || driver.find("clean").isEnabled());
        WindowDriver::waitFor([&] { return driver.find("clean").isEnabled(); });
        EXPECT_FALSE(driver.find<QLabel>("sheet").pixmap().isNull());
        driver.click(button);
    };
    judge("leaveOut");
    judge("clean");
    click("writeCopy");
    EXPECT_EQ(QDir(saveAs("copy")).entryList(QDir::Files), QStringList{"run-02.dcm"});
}

}  // namespace
}  // namespace cathlens::test
