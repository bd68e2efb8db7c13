#include "analysis/Drafting.h"

#include "analysis/Proposals.h"
#include "analysis/RunSurvey.h"
#include "analysis/Wording.h"
#include "support/Support.h"

namespace cathlens::test {
namespace {

using enum Segment;

std::vector<Sighting> seen(size_t run, std::initializer_list<int> frames, Place place, double percent = 60) {
    std::vector<Sighting> sightings;
    for (const int frame : frames) {
        const cv::Point2f position(static_cast<float>(100 * place.fraction), static_cast<float>(place.segment));
        sightings.push_back({run, frame, {.position = position, .place = place, .percent = percent}});
    }
    return sightings;
}

DraftLesion lesionAt(Place place, size_t run = 0, double percent = 60) {
    return persistentLesions(seen(run, {1, 2, 3}, place, percent), 3).at(0);
}

Study viewsAt(std::initializer_list<double> primaryAngles) {
    Study study;
    for (const double angle : primaryAngles) {
        Run& run = study.runs.emplace_back();
        run.id = std::to_string(study.runs.size());
        run.rows = run.columns = 512;
        run.primaryAngle = angle;
        run.secondaryAngle = 0;
    }
    return study;
}

RunFindings showing(std::initializer_list<Segment> segments, cv::Point2f end = {200, 300}) {
    RunFindings run{.side = sideOf(*segments.begin()), .modelSide = sideOf(*segments.begin())};
    for (const Segment segment : segments) {
        run.segments[1].push_back({segment, {{200, 200}, end}});
    }
    return run;
}

std::vector<RunFindings> leftLeftRight() {
    return {showing({s5, s6, s7, s8}), showing({s5, s11, s13, s15}), showing({s1, s2, s3, s4})};
}

Study threeViews() {
    return viewsAt({-30, 40, 30});
}

TEST(LesionMerging, DropsANarrowingThatDoesNotPersist) {
    EXPECT_TRUE(persistentLesions(seen(0, {4, 5}, {s2, 0.5}), 9).empty());
    EXPECT_TRUE(persistentLesions(seen(0, {4, 4, 4}, {s2, 0.5}), 9).empty());
    EXPECT_EQ(persistentLesions(seen(0, {4, 5, 8}, {s2, 0.5}), 9).size(), 1);
}

TEST(LesionMerging, CountsOnceALesionThatTwoViewsPutEitherSideOfABoundary) {
    const auto merged =
        mergedAcrossViews({lesionAt({s6, 0.9}, 0, 55), lesionAt({s7, 0.1}, 1, 80), lesionAt({s11, 0.1}, 2)});
    ASSERT_EQ(merged.size(), 2);
    EXPECT_EQ(merged[0].percent, 80);
    EXPECT_EQ(merged[0].runs(), (std::vector<size_t>{0, 1}));
}

TEST(LesionMerging, CountsOnceABranchThatTwoViewsNumberDifferently) {
    EXPECT_EQ(mergedAcrossViews({lesionAt({s12a, 0.3}, 0), lesionAt({s12b, 0.4}, 1)}).size(), 1);
}

TEST(LesionMerging, KeepsApartTwoLesionsThatOneFrameShows) {
    EXPECT_EQ(mergedAcrossViews({lesionAt({s2, 0.2}), lesionAt({s2, 0.7})}).size(), 2);
}

TEST(Draft, SaysWhatLeftDominanceWouldGiveUntilOneIsChosen) {
    const std::vector lesions{lesionAt({s4, 0.5}), lesionAt({s11, 0.5})};
    const Draft assumed = draftFrom(lesions, threeViews(), leftLeftRight(), {});
    EXPECT_EQ(assumed.scores.left, Points::nearest(3));
    EXPECT_EQ(assumed.scores.right, Points::nearest(2));
    EXPECT_FALSE(assumed.incomplete);

    const Draft circumflex = draftFrom({lesions[1]}, threeViews(), leftLeftRight(), {});
    EXPECT_EQ(wordingOf(circumflex).warnings, std::vector<std::string>{"Assumes right dominance; 5 if left dominant."});

    const Draft chosen = draftFrom(lesions, threeViews(), leftLeftRight(), {.dominance = Dominance::left});
    EXPECT_EQ(chosen.scores.right, Points());
    EXPECT_FALSE(chosen.lesions.at(0).points);
    EXPECT_FALSE(chosen.totalIfLeftDominant);
}

TEST(Draft, NeverScoresAMissingArteryAsZero) {
    const Draft draft = draftFrom({}, viewsAt({30}), {{.side = Side::right}}, {});
    EXPECT_EQ(draft.scores.right, Points());
    EXPECT_FALSE(draft.scores.left);
    EXPECT_EQ(wordingOf(draft).headline, "No total");
}

TEST(Draft, IsIncompleteWhenTheLeftWasFilmedTwiceFromOneAngle) {
    const Draft draft = draftFrom({}, viewsAt({-30, -28, 30}), leftLeftRight(), {});
    EXPECT_TRUE(draft.incomplete);
    EXPECT_EQ(wordingOf(draft).headline, "None detected");
}

TEST(Draft, IsIncompleteWhenARunIsUnreadableOrAnArteryNeverFills) {
    auto runs = leftLeftRight();
    runs[2].modelSide.reset();
    runs.push_back({.reasonNotUsed = "Cannot be read", .unreadable = true});
    EXPECT_EQ(draftFrom({}, viewsAt({-30, 40, 30, 0}), runs, {}).incomplete,
              "The right coronary was not seen to fill; look for an occlusion. A run could not be read.");
}

TEST(Draft, ScoresEverySegmentThatALesionRunsThrough) {
    auto sightings = seen(0, {1, 2, 3}, {s6, 0.1});
    sightings[0].lesion.segments = {s5, s6, s11};
    sightings[1].lesion.segments = {s5, s6};
    const Draft draft = draftFrom(persistentLesions(sightings, 3), threeViews(), leftLeftRight(), {});
    EXPECT_EQ(titleOf(draft.lesions.at(0)), "Proximal LAD (5 and 6), 60%");
    EXPECT_EQ(wordingOf(draft).detail, "Left: 17; right: none detected");
}

TEST(Draft, ProposesABorderlineNarrowingWithoutScoringIt) {
    const Draft draft = draftFrom({lesionAt({s2, 0.5}, 2, 44)}, threeViews(), leftLeftRight(), {});
    EXPECT_EQ(draft.scores.right, Points());
    EXPECT_EQ(detailOf(draft.lesions.at(0)), "Borderline, so not scored. In 1 of 1 view: run 3.");
    Assessment assessment;
    acceptScored(proposalsOf(draft, threeViews()), draft, assessment);
    EXPECT_TRUE(assessment.worksheet.lesions.empty());
}

TEST(Draft, AddsTheLengthAndTheClassThatMostFramesShow) {
    auto sightings = seen(0, {1, 2, 3}, {s7, 0.1});
    sightings[0].lesion.lengthMm = 12;
    for (Sighting& sighting : std::span(sightings).last(2)) {
        sighting.lesion.lengthMm = 24;
        sighting.lesion.bifurcation = Medina{.proximal = true, .distal = true};
    }
    const Draft draft = draftFrom(persistentLesions(sightings, 3), threeViews(), leftLeftRight(), {});
    EXPECT_EQ(detailOf(draft.lesions.at(0)), "7 points, bifurcation 1,1,0, 24 mm long. In 1 of 1 view: run 1.");
}

TEST(Draft, NamesWhatNoViewShowedAndAsksAboutAVesselThatEndsEarly) {
    auto runs = leftLeftRight();
    runs[2] = showing({s1, s2});
    const Draft draft = draftFrom({}, threeViews(), runs, {});
    EXPECT_EQ(draft.unseen, (std::set{s3, s4}));
    ASSERT_EQ(draft.possibleOcclusions.size(), 1);
    EXPECT_EQ(draft.possibleOcclusions[0].segment, s2);
    EXPECT_EQ(draft.scores.right, Points()) << "it is for the reader to answer";

    EXPECT_TRUE(draftFrom({}, threeViews(), runs, {.dominance = Dominance::left}).possibleOcclusions.empty());
    runs[2].segments[1].push_back({s3, {{200, 340}, {300, 400}}});
    EXPECT_EQ(draftFrom({}, threeViews(), runs, {}).possibleOcclusions.size(), 1) << "it fills again beyond a break";
    runs[2].segments[1].back().points.front().y = 305;
    EXPECT_TRUE(draftFrom({}, threeViews(), runs, {}).possibleOcclusions.empty());
    runs[2] = showing({s1, s2}, {200, 505});
    EXPECT_TRUE(draftFrom({}, threeViews(), runs, {}).possibleOcclusions.empty()) << "it leaves the picture";
}

class Proposals : public testing::Test {
protected:
    Study study = threeViews();
    Draft draft =
        draftFrom({lesionAt({s2, 0.2}, 2), lesionAt({s2, 0.8}, 2), lesionAt({s6, 0.5})}, study, leftLeftRight(), {});
    std::vector<Proposal> proposals = proposalsOf(draft, study);
    Assessment assessment;
};

TEST_F(Proposals, AreSettledOneByOneEvenInOneSegment) {
    accept(proposals[0], draft, assessment);
    accept(proposals[0], draft, assessment);
    EXPECT_EQ(assessment.worksheet.lesions.size(), 1);
    EXPECT_FALSE(counterpartOf(proposals[1], proposals, assessment));

    reject(proposals[0], draft, assessment);
    acceptScored(proposals, draft, assessment);
    EXPECT_FALSE(counterpartOf(proposals[0], proposals, assessment));
    EXPECT_EQ(scoresOf(assessment).total, Points::nearest(2 + 7));
}

TEST_F(Proposals, ThatASignedWorksheetLacksAreNamedAndSoIsAnotherBand) {
    assessment.kind = Assessment::Kind::worksheet;
    assessment.worksheet.lesions.push_back({.segments = {s2}});
    const Regression regression{.source = {"synseq"}, .scores = {Points::nearest(30), Points::nearest(4)}};
    EXPECT_EQ(disagreementsWith(assessment, {.draft = draft, .regression = regression}, study),
              (std::vector<std::string>{"The signed worksheet lacks a drafted lesion: Proximal LAD (6), 60%.",
                                        "The signed score, 2, is low, but synseq predicts 34, which is high."}));
}

RunSurvey surveyOfFilling(const std::vector<float>& shares, float rightWhenFilled, double filterShare = 0.7) {
    const HeatPlane heat{1, 1, {1}};
    std::vector<FrameGlance> glances;
    glances.reserve(shares.size());
    for (const float share : shares) {
        glances.push_back({share > 0 ? rightWhenFilled : 0.5F, share, heat, heat});
    }
    return surveyOf(glances, filterShare);
}

TEST(RunSurvey, JudgesTheSideOnFilledFramesOnly) {
    const RunSurvey survey = surveyOfFilling({0, 0, 0, 0, 0.03F, 0.04F, 0.05F, 0.04F, 0.03F, 0, 0}, 0.97F);
    EXPECT_EQ(survey.side, Side::right);
    EXPECT_EQ(survey.keyFrame, 6);
    EXPECT_FALSE(survey.fault);
}

TEST(RunSurvey, CanFollowThePapersRuleOverAllFrames) {
    EXPECT_NEAR(present(surveyOfFilling({0, 0, 0, 0.05F, 0.05F, 0.05F}, 1, 0).confidence), 0.75, 1e-6);
}

TEST(RunSurvey, TellsASmallArteryThatFillsFromADeviceThatIsThereAllAlong) {
    EXPECT_FALSE(surveyOfFilling({0, 0, 0.015F, 0.015F, 0.015F}, 0.99F).fault);
    EXPECT_TRUE(surveyOfFilling({0.01F, 0.012F, 0.015F, 0.015F, 0.015F}, 0.99F).fault);
}

TEST(RunSurvey, GivesItsReasonForFailingARun) {
    EXPECT_EQ(surveyOfFilling({0.03F, 0.03F, 0.03F}, 0.051F).fault, "Artery unclear: 94% sure, 95% needed");
    EXPECT_EQ(surveyOfFilling({0.03F, 0.03F, 0.03F}, 0.2F).credibleSide(), Side::left);
    EXPECT_FALSE(surveyOfFilling({0.03F, 0.03F, 0.03F}, 0.4F).credibleSide());
    const RunSurvey empty = surveyOfFilling({0.001F, 0.002F, 0.001F}, 0.99F);
    EXPECT_EQ(empty.fault, "No coronary artery fills with contrast");
    EXPECT_FALSE(empty.side);
}

}  // namespace
}  // namespace cathlens::test
