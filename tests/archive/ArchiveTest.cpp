#include "archive/Backup.h"
#include "archive/Catalogue.h"
#include "archive/Measurements.h"
#include "archive/OnEitherDatabase.h"
#include "archive/Results.h"
#include "archive/ScoreImport.h"
#include "archive/Scores.h"
#include "archive/Sightings.h"
#include "files/Files.h"
#include "tables/ScoreFile.h"

namespace cathlens::test {
namespace {

using enum Segment;
using Names = std::vector<std::string>;

ModelResult draftOf(double total, const std::string& digest = "abc") {
    return {ScoringModel::draft, "anatomy", digest, Points::nearest(total), Points::nearest(total), Points()};
}

Assessment worksheetOf(const Lesion& lesion) {
    return {.kind = Assessment::Kind::worksheet, .worksheet = {.lesions = {lesion}}, .hasDominance = true};
}

class Archives : public OnEitherDatabase {
protected:
    ScoreTable scores(const ScoreQuery& query = {}) { return scoresFor(archive, query, readerNamed("Onlooker")); }
    std::vector<ListedStudy> list(const StudySearch& search = {}) {
        return searchStudies(archive, search, readerNamed("Onlooker"));
    }

    StudyId study = add("A");
};

TEST_P(Archives, KeepEveryVersionWithWhoAndWhy) {
    const QString awkward = "O'Hara\"); DROP TABLE readings; -- 李 ? \\ :a %1";
    const Assessment worksheet =
        worksheetOf({.segments = {s6, s7}, .calcified = true, .treated = true, .pin = Pin{"1.2/aB", 3, 4.5, 6}});
    sign(archive, study, {readerNamed("AK"), totalOf(10)});
    sign(archive, study, {readerNamed(awkward), worksheet});
    EXPECT_TRUE(failsWith("Say why", [&] { sign(archive, study, {readerNamed("ak."), totalOf(12), 1}); }));
    EXPECT_TRUE(failsWith("signed meanwhile", [&] { sign(archive, study, {readerNamed("ak."), totalOf(12)}); }));
    sign(archive, study, {readerNamed("ak."), totalOf(12), 1, "Missed a diagonal"});

    Archive again(place);
    const auto readings = readingsOf(again, study);
    ASSERT_EQ(readings.size(), 3);
    EXPECT_EQ(readings[0].assessment, totalOf(10));
    EXPECT_TRUE(readings[1].reader == awkward && readings[1].assessment == worksheet);
    EXPECT_TRUE(readings[2].version == 2 && readings[2].whyAmended == "Missed a diagonal" &&
                readings[2].savedAt.isValid());
    EXPECT_EQ(scores().pairs(0, 1).at(0).difference(), 14 - 12);
    EXPECT_TRUE(failsWith("only ever appended", [&] { archive.run("UPDATE readings SET total = 0"); }));
}

TEST_P(Archives, SignOnlyWhatIsComplete) {
    const auto signing = [&](const QString& name, const Assessment& assessment) {
        return [=, this] { sign(archive, study, {readerNamed(name), assessment}); };
    };
    EXPECT_TRUE(failsWith("name", signing(" ", totalOf(3))));
    EXPECT_TRUE(failsWith("dominance", signing("AK", {.kind = Assessment::Kind::worksheet})));
    EXPECT_TRUE(failsWith("Say why", signing("AK", {.kind = Assessment::Kind::notEvaluable})));
    EXPECT_TRUE(failsWith("no first reading",
                          [&] { sign(archive, study, {readerNamed("AK", true, Round::second), totalOf(3)}); }));
    signing("AK", totalOf(3))();
    sign(archive, study,
         {readerNamed("AK"), {.kind = Assessment::Kind::notEvaluable, .whyNotEvaluable = "Grafts"}, 1, "Seen later"});
    EXPECT_FALSE(scores().score(0, 0)) << "not evaluable is neither zero nor the earlier score";
}

TEST_P(Archives, CallAReadingBlindOnlyIfNoResultWasEverSeen) {
    const auto isBlind = [&](const Reader& reader) {
        sign(archive, study, {reader, totalOf(5)});
        return readingsOf(archive, study).back().blind;
    };
    EXPECT_TRUE(isBlind(readerNamed("AK", true)));
    EXPECT_FALSE(isBlind(readerNamed("Sighted")));
    searchStudies(archive, {}, readerNamed("Browser"));
    EXPECT_FALSE(isBlind(readerNamed("browser", true)));
    scoresFor(archive, {}, readerNamed("Plotter"));
    EXPECT_FALSE(isBlind(readerNamed("Plotter", true)));

    searchStudies(archive, {}, readerNamed("AK", true));
    EXPECT_TRUE(isBlind(readerNamed("AK", true, Round::second)));
    noteSeen(archive, {study}, readerNamed(""));
    EXPECT_FALSE(isBlind(readerNamed("MB", true))) << "whoever looked without a name may have been them";
    EXPECT_TRUE(isBlind({"Remote", "other@desk", true}));
}

TEST_P(Archives, ShowABlindReaderNothingOfWhatTheyHaveNotSigned) {
    const StudyId other = add("B");
    for (const StudyId each : {study, other}) {
        sign(archive, each, {readerNamed("MB"), totalOf(20)});
        saveResults(archive, each, {draftOf(7)}, 6);
    }
    sign(archive, other, {readerNamed("AK", true), totalOf(18)});
    for (const ListedStudy& listed : searchStudies(archive, {}, readerNamed("AK", true))) {
        EXPECT_EQ(listed.readings.size(), listed.id == other ? 1 : 0);
        EXPECT_TRUE(listed.results.empty());
    }
    EXPECT_EQ(scoresFor(archive, {}, readerNamed("AK", true)).studyCount(), 1);
    EXPECT_TRUE(scoresFor(archive, {}, readerNamed("AK", true, Round::second)).raters().empty());
    EXPECT_FALSE(hasSeen(archive, study, readerNamed("AK")));
}

TEST_P(Archives, FilterBySideAndBlindnessAndLeaveOutWhatBeganFromADraft) {
    sign(archive, study, {readerNamed("AK", true), worksheetOf({.segments = {s1}})});
    Assessment drafted = worksheetOf({.segments = {s6}});
    drafted.draftPack = "anatomy";
    sign(archive, study, {readerNamed("AK", true), drafted, 1, "The draft is right"});
    saveResults(archive, study, {draftOf(7)}, 6);
    sign(archive, add("S", /*simulated=*/true), {readerNamed("Truth"), totalOf(1)});

    EXPECT_EQ(scores().raters(), (Names{"AK", "Draft (anatomy)"}));
    EXPECT_EQ(scores({.simulated = true}).raters(), Names{"Truth"});
    EXPECT_TRUE(scores().pairs(0, 1).empty());
    EXPECT_EQ(scores().pairs(0, 1, {.withDrafted = true}).size(), 1);
    EXPECT_EQ(scores({.side = Side::right, .blindOnly = true}).pairs(0, 1).at(0).difference(), -2);
    EXPECT_TRUE(scores({.side = Side::left, .blindOnly = true}).pairs(0, 1, {.aboveZero = true}).empty());
}

TEST_P(Archives, MarkAResultStaleWhenItsInputsOrItsPackChange) {
    const auto isStale = [&](const std::string& digest) {
        return list({.packsInUse = {{"anatomy", digest}}}).at(0).results.at(0).isStale;
    };
    saveResults(archive, study, {draftOf(7)}, 6);
    saveResults(archive, study, {draftOf(2)}, 2);
    amendReview(archive, study, {}, {.clinical = {{ClinicalItem::age, 60}}});
    EXPECT_EQ(scores().score(0, 0), 7) << "neither a partial opening nor an unrelated edit touches it";
    EXPECT_FALSE(isStale("abc"));
    EXPECT_TRUE(isStale("retrained"));

    amendReview(archive, study, {}, {.dominance = Dominance::left});
    EXPECT_TRUE(isStale("abc"));
    EXPECT_TRUE(scores().raters().empty());
    saveResults(archive, study, {draftOf(9), draftOf(4, "retrained")}, 6);
    const auto raters = scores({.packsInUse = {{"anatomy", "retrained"}}}).raters();
    EXPECT_TRUE(std::ranges::is_permutation(raters, Names{"Draft (anatomy)", "Draft (anatomy, stale abc)"}));
}

TEST_P(Archives, KeepBothOfTwoWorkstationsCorrections) {
    const Review review{.runs = {{"a", {Side::right, RunUse::graft}}, {"b", {{}, RunUse::leaveOut, 0}}},
                        .interventionStartsAt = "b",
                        .clinical = {{ClinicalItem::bodyMassIndex, 27.5}}};
    amendReview(archive, study, {}, review);
    amendReview(archive, study, {}, {.runs = {{"b", {Side::left}}}, .clinical = {{ClinicalItem::diabetes, 0}}});
    Review both = review;
    both.runs["b"].side = Side::left;
    both.clinical[ClinicalItem::diabetes] = 0;
    EXPECT_EQ(reviewOf(archive, study), both);
}

TEST_P(Archives, FindStudiesByAnyPartOfNameIdOrDate) {
    add("Müller_7");
    EXPECT_EQ(list({"MULLER 2026-03"}).size(), 1);
    EXPECT_EQ(list({"case, 20260304"}).size(), 2);
    EXPECT_EQ(list({"1.2.3"}).size(), 2);
    EXPECT_EQ(list({"_"}).size(), 1);
    EXPECT_TRUE(list({"%"}).empty() && list({"' OR 1=1 --"}).empty());
    sign(archive, study, {readerNamed("AK"), totalOf(1)});
    sign(archive, study, {readerNamed("Onlooker"), totalOf(2)});
    EXPECT_EQ(list({.only = StudySearch::Only::unread}).at(0).patientId, "Müller_7");
    EXPECT_EQ(list({.only = StudySearch::Only::awaitingConsensus}).at(0).id, study);
    sign(archive, study, {readerNamed("AK", false, Round::reference), totalOf(2)});
    EXPECT_TRUE(list({.only = StudySearch::Only::awaitingConsensus}).empty());
}

TEST_P(Archives, LeadThroughAFirstRoundInOrderAndASecondShuffled) {
    std::vector<StudyId> all{study};
    while (all.size() < 8) {
        all.push_back(add(std::to_string(all.size())));
    }
    const auto readAll = [&](Round round) {
        std::vector<StudyId> order;
        const Reader reader = readerNamed("AK", true, round);
        for (auto next = nextUnread(archive, reader, false, {}); next;
             next = nextUnread(archive, reader, false, next)) {
            sign(archive, order.emplace_back(*next), {reader, totalOf(1)});
        }
        return order;
    };
    EXPECT_TRUE(readAll(Round::second).empty());
    EXPECT_EQ(readAll(Round::first), all);
    const auto second = readAll(Round::second);
    EXPECT_TRUE(std::ranges::is_permutation(second, all) && second != all);
    EXPECT_EQ(scores().raters(), (Names{"AK", "AK (second round)"}));
}

TEST_P(Archives, ImportWhatMatchesAndNeverReplaceASignedReading) {
    const StudyId numbered = add("007");
    add("twin");
    enrol(archive, {.identity = {"1.2.4", "twin", "Case^twin"}});
    sign(archive, study, {readerNamed("AK"), totalOf(10)});
    const ScoreTable table =
        readScoreFile(folder.write("t.csv", "Scores\n\nStudy;ak;=A1\nfolder a;11;5,5\n7;3;4,2\ntwin;1;\nZ;1;\n"));

    using enum ImportedScore::Fate;
    EXPECT_TRUE(
        std::ranges::equal(previewImport(archive, table, readerNamed("Clerk")),
                           std::array{differsFromSigned, added, added, notInHalfPoints, severalStudies, noStudy}, {},
                           &ImportedScore::fate));
    EXPECT_EQ(readingsOf(archive, study).size(), 1);
    EXPECT_EQ(importScores(archive, table, "t.csv", readerNamed("Clerk")), 2);
    EXPECT_EQ(importScores(archive, table, "t.csv", readerNamed("Clerk")), 0);
    const Reading imported = readingsOf(archive, numbered).at(0);
    EXPECT_TRUE(imported.assessment == totalOf(3) && imported.importedFrom == "t.csv" && !imported.blind);
}

TEST_P(Archives, KeepMeasurementsThroughABackupAndTellWhoseTheyAre) {
    const VesselContour contour{.sections = {{cv::Point2f(1.1F, 2), cv::Point2f(3, 4.7F)}}, .references = {0}};
    const Measurement vessel{Measurement::Kind::vessel, 4, {{1, 2}, {3.3, 4}}, 0, contour, "a"};
    Measurement catheter{Measurement::Kind::catheter, 0, {{5, 6}, {7, 8}}, 6, std::nullopt, "b"};
    saveMeasurement(archive, study, "run", readerNamed("AK"), {.id = "a"});
    saveMeasurement(archive, study, "run", readerNamed("AK"), vessel);
    saveMeasurement(archive, study, "run", readerNamed("MB"), catheter);
    saveMeasurement(archive, study, "another", readerNamed(""), {.id = "c"});
    catheter.author = "MB";
    const StudyIdentity identity = filesOf(archive, study).identity;
    backUp(archive, folder.path() / "backup");
    deleteStudy(archive, study);
    EXPECT_TRUE(measurementsOf(archive, identity, readerNamed("AK"), false).empty());

    restore(archive, folder.path() / "backup");
    EXPECT_EQ(measurementsOf(archive, identity, readerNamed("AK"), false).at("run"), (std::vector{catheter, vessel}));
    EXPECT_EQ(measurementsOf(archive, identity, readerNamed("ak."), true), (StudyMeasurements{{"run", {vessel}}}));
    EXPECT_TRUE(measurementsOf(archive, identity, readerNamed("AK", true, Round::second), true).empty());
}

TEST_P(Archives, RestoreABackupWholeAfterAStudyWasDeleted) {
    const std::string bytes("\0\xFF\\'heat", 8);
    sign(archive, study, {readerNamed("AK", true), totalOf(10)});
    saveUnsigned(archive, study, readerNamed("MB"), totalOf(4));
    keepAnalysis(archive, study, {"inputs", bytes});
    noteSeen(archive, {study}, readerNamed("MB"));
    const auto backup = folder.path() / "it's a backup.sqlite";
    backUp(archive, backup);
    EXPECT_EQ(status(backup).permissions(), std::filesystem::perms(0600));
    EXPECT_TRUE(failsWith("already exists", [&] { backUp(archive, backup); }));

    const StudyId later = add("later");
    deleteStudy(archive, study);
    EXPECT_TRUE(list().size() == 1 && readingsOf(archive, study).empty());
    EXPECT_TRUE(failsWith("not a", [&] { restore(archive, folder.write("notes.txt", std::string(999, 'x'))); }));
    EXPECT_TRUE(failsWith("not a backup", [&] { restore(archive, folder.write("empty", "")); }));

    Archive replaced({restore(archive, backup)});
    EXPECT_EQ(filesOf(replaced, later).identity.patientId, "later");
    EXPECT_TRUE(readingsOf(archive, study).at(0).blind && hasSeen(archive, study, readerNamed("MB")));
    EXPECT_EQ(unsignedOf(archive, study, readerNamed("MB")), totalOf(4));
    EXPECT_EQ(keptAnalysisOf(archive, study).findings, bytes);
    EXPECT_EQ(filesOf(archive, study).files.at(0), "/discs/folder A/DICOM/RUN1");
    EXPECT_GT(add("next"), later) << "another workstation may still hold the number of a study that has gone";
    sign(archive, study, {readerNamed("MB"), totalOf(4)});

    noteSeen(archive, {study}, readerNamed("CD"));
    restore(archive, backup);
    EXPECT_TRUE(hasSeen(archive, study, readerNamed("CD"))) << "what was seen since the backup stays seen";
}

TEST_P(Archives, ThatAreNewerAreRefusedUntouched) {
    archive.run(server ? "UPDATE schema_version SET version = 99" : "PRAGMA user_version = 99");
    const std::string before = server ? "" : readFile(place.file, 1);
    EXPECT_TRUE(failsWith("a newer CathLens", [&] { const Archive again(place); }));
    EXPECT_EQ(archive.value(server ? "SELECT version FROM schema_version" : "PRAGMA user_version"), 99);
    EXPECT_EQ(server ? "" : readFile(place.file, 1), before);
}

INSTANTIATE_TEST_SUITE_P(On, Archives, eitherDatabase(), nameOfDatabase);

}  // namespace
}  // namespace cathlens::test
