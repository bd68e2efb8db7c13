#include <QAbstractButton>
#include <QComboBox>

#include "analysis/Drafting.h"
#include "analysis/KeptFindings.h"
#include "archive/Results.h"
#include "findings/ProposalCard.h"
#include "ui/ReaderFixture.h"

namespace cathlens::test {
namespace {

using enum Segment;

DraftLesion lesionIn(Segment segment, size_t run, int frame, double percent) {
    FrameLesion seen{.position = {30, 20}, .place = {segment, 0.5}, .percent = percent};
    for (float y = 10; seen.contour.sections.size() < 20; ++y) {
        seen.contour.sections.push_back({cv::Point2f(28, y), cv::Point2f(32, y)});
    }
    seen.contour.references = {2, 17};
    return {seen.place, percent, {run, frame, seen}, {{run, frame, seen}}};
}

/// The study reopens with a draft that the test has put in the archive: lesions in 2 and 6, a borderline one in 11,
/// and a right coronary that ends early.
class ProposalsInWindow : public WithReader {
protected:
    void SetUp() override {
        type("reader", "AK");
        openStudy("A");
        nameSides();
        driver.waitForArchive();
        Findings findings = driver.session().findings();
        const auto show = [&](size_t run, std::initializer_list<Segment> segments) {
            findings.runs[run].keyFrame = 2;
            findings.runs[run].segments.clear();
            for (const Segment segment : segments) {
                findings.runs[run].segments[2].push_back({segment, {{10, 10}, {30, 40}}});
            }
        };
        show(0, {s5, s6, s7, s8});
        show(1, {s11, s13});
        show(2, {s1, s2});
        Draft draft = draftFrom({lesionIn(s2, 2, 1, 80), lesionIn(s6, 1, 3, 60), lesionIn(s11, 1, 0, 40)},
                                driver.session().study(), findings.runs, {});
        draft.source = std::get<Draft>(findings.draft).source;
        findings.draft = draft;

        Archive archive(driver.session().archive().place());
        const StudyId study = present(driver.session().studyId());
        keepAnalysis(archive, study, {keptAnalysisOf(archive, study).inputs, encodeFindings(findings)});
        driver.session().showStudy(0);
        driver.waitForAnalysis();
        WindowDriver::waitFor([&] { return driver.window().findChildren<ProposalCard*>().size() == 4; });
        QCoreApplication::processEvents();
    }

    template <typename Part>
    Part& partOf(int card, const QString& name) {
        const auto cards = driver.window().findChildren<ProposalCard*>();
        return card < cards.size() ? *cards[card]->findChild<Part*>(name) : throw std::logic_error("too few cards");
    }

    std::string textOf(int card, const QString& name) { return partOf<QLabel>(card, name).text().toStdString(); }

    void clickOn(int card, const QString& name) {
        QTest::mouseClick(&partOf<QAbstractButton>(card, name), Qt::LeftButton);
        driver.waitForArchive();
    }

    std::optional<Points> total() { return scoresOf(driver.session().desk().latest()).total; }
};

TEST_F(ProposalsInWindow, SayWhatWasFoundHowSurelyAndWhatWasNotSeen) {
    EXPECT_EQ(driver.text("draft/headline"), "9");
    EXPECT_EQ(textOf(1, "proposalTitle"), "Proximal LAD (6), 60%");
    EXPECT_EQ(textOf(1, "proposalDetail"), "7 points. In 1 of 2 views: run 2.");
    EXPECT_TRUE(textOf(2, "proposalTitle").ends_with("(2): occluded?"));
    EXPECT_TRUE(driver.text("draft/warnings").find("Seen in no view") != std::string::npos);
    EXPECT_TRUE(driver.text("draft/notes").find("% of stenoses") != std::string::npos);
    WindowDriver::waitFor([&] { return !partOf<QAbstractButton>(3, "lesion").icon().isNull(); });
}

TEST_F(ProposalsInWindow, LeadToTheirFrameAndTheirEdges) {
    clickOn(1, "lesion");
    expectFrame(4, 2);
    clickOn(0, "measureProposal");
    clickOn(0, "measureProposal");
    expectFrame(2, 3);
    ASSERT_EQ(driver.pane(3).scene().measurements.size(), 1);
    EXPECT_EQ(present(driver.pane(3).scene().measurements[0].contour).sections.size(), 20);
}

TEST_F(ProposalsInWindow, AreAcceptedEditedOrRejectedAndMissedOnceSigned) {
    clickOn(1, "accept");
    EXPECT_EQ(total(), Points::nearest(7));
    EXPECT_EQ(textOf(1, "verdict"), "Accepted as lesion 1");
    clickOn(0, "accept");
    clickOn(0, "reject");
    EXPECT_EQ(textOf(0, "verdict"), "Rejected");
    clickOn(3, "editProposal");
    clickSegment("13");
    EXPECT_EQ(total(), Points::nearest(7 + 3 + 1));

    EXPECT_EQ(driver.text("disagreements"), "");
    click("rightDominant");
    press(Qt::Key_Return, Qt::ControlModifier);
    chooseTab("panelTabs", 0);
    EXPECT_EQ(storedReadings().at(0).assessment.draftPack, "anatomy");
    EXPECT_TRUE(driver.text("disagreements").starts_with("The signed worksheet lacks a drafted lesion, which was rej"));
}

TEST_F(ProposalsInWindow, AndSegmentNamesAreHiddenFromABlindReader) {
    auto& overlay = driver.find<QComboBox>("overlay");
    emit overlay.activated(overlay.findText("Segment names"));
    expectFrame(3);
    EXPECT_EQ(driver.pane(1).scene().overlay, Overlay::segments);
    const QImage named = driver.pane(1).grab().toImage();

    press(Qt::Key_B, Qt::ControlModifier);
    type("reader", "MB");
    EXPECT_FALSE(isAvailable(Overlay::segments, driver.session().findings()));
    EXPECT_NE(driver.pane(1).grab().toImage(), named);
    EXPECT_TRUE(std::ranges::none_of(driver.window().findChildren<ProposalCard*>(), &QWidget::isVisible));
}

}  // namespace
}  // namespace cathlens::test
