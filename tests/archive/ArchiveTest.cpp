#include "archive/Archive.h"

#include "files/Files.h"
#include "support/Support.h"

namespace cathlens::test {
namespace {

class Archives : public testing::Test {
protected:
    Scratch folder;
    std::filesystem::path file = folder.path() / "new/archive.sqlite";
    Study study{.identity = {.uid = "1.2.3", .patientName = "Test^Case"}, .date = "20260304"};
};

TEST_F(Archives, KeepEveryReadingAndShowEachReadersLatest) {
    const QString awkward = "O'Hara\"); DROP TABLE readings; -- 李";
    Archive(file).addReading(study, "AK", Points::nearest(10));
    Archive(file).addReading(study, awkward, Points::nearest(5.5));
    Archive(file).addReading(study, " ak", Points::nearest(12));

    const auto readings = Archive(file).readingsOf(study);
    ASSERT_EQ(readings.size(), 2);
    EXPECT_EQ(readings[0].total, Points::nearest(12));
    EXPECT_EQ(readings[1].reader, awkward);
    EXPECT_EQ(Archive(file).scores(false).pairs(0, 1).at(0).reference, 12);

    Database database(file);
    QSqlQuery count = database.run("SELECT count(*) FROM readings");
    EXPECT_TRUE(count.next() && count.value(0) == 3);
    EXPECT_TRUE(failsWith("only ever appended", [&] { database.run("UPDATE readings SET half_points = 0"); }));
}

TEST_F(Archives, OfSchemaOneOpenWholeAndThenKeepVesselsAndKeyFrames) {
    const Review earlier{.runs = {{"1.2.3.1", {.side = Side::left}}}};
    Archive(file).addReading(study, "AK", Points::nearest(10));
    Archive(file).saveReview(study, earlier);
    Database(file).run("ALTER TABLE readings DROP COLUMN vessels");
    Database(file).run("PRAGMA user_version = 1");

    Archive archive(file);
    EXPECT_EQ(archive.reviewOf(study), earlier);
    archive.addReading(study, "MB", Points::nearest(7), 1);
    const auto readings = archive.readingsOf(study);
    EXPECT_TRUE(readings.at(0).total == Points::nearest(10) && !readings.at(0).vessels);
    EXPECT_EQ(readings.at(1).vessels, 1);
    const Review later{.runs = {{"1.2.3.1", {.keyFrame = 0}}}};
    archive.saveReview(study, later);
    EXPECT_EQ(archive.reviewOf(study), later);
}

TEST_F(Archives, KeepPatientsApartUnderOneStudyUid) {
    Archive archive(file);
    archive.addReading(study, "AK", Points::nearest(10));
    study.identity.patientId = "another";
    EXPECT_TRUE(archive.readingsOf(study).empty());
}

TEST_F(Archives, GiveBackACorrectionAndDropTheTotalsThatItOutdates) {
    Archive archive(file);
    archive.addReading(study, "AK", Points::nearest(10));
    archive.saveModelTotals(study, {{ScoringModel::draft, "anatomy", Points::nearest(7)}});
    EXPECT_EQ(archive.scores(false).raters(), (std::vector<std::string>{"AK", "Draft (anatomy)"}));

    const Review review{.runs = {{"a", {Side::right, RunUse::graft}}, {"b", {{}, RunUse::leaveOut}}},
                        .interventionStartsAt = "b",
                        .dominance = Dominance::left,
                        .clinical = {{ClinicalItem::bodyMassIndex, 27.5}, {ClinicalItem::diabetes, 0}}};
    archive.saveReview(study, review);
    EXPECT_EQ(Archive(file).reviewOf(study), review);
    EXPECT_EQ(archive.scores(false).raters().size(), 1);
}

TEST_F(Archives, KeepATotalThroughAPartialOpeningAndAnUnrelatedEdit) {
    Archive archive(file);
    study.runs.resize(6);
    archive.saveModelTotals(study, {{ScoringModel::draft, "anatomy", Points::nearest(5)}});
    archive.saveModelTotals(study, {{ScoringModel::draft, "anatomy", Points::nearest(7)}});
    study.runs.resize(2);
    archive.saveModelTotals(study, {{ScoringModel::draft, "anatomy", Points::nearest(2)}});
    archive.saveReview(study, {.clinical = {{ClinicalItem::age, 60}}});
    EXPECT_EQ(archive.scores(false).score(0, 0), 7);
}

TEST_F(Archives, NeverMixSimulatedAndRealStudies) {
    Archive archive(file);
    study.simulated = true;
    archive.addReading(study, "AK", Points::nearest(10));
    EXPECT_TRUE(archive.scores(false).raters().empty());
    EXPECT_EQ(archive.scores(true).raters().size(), 1);
}

TEST_F(Archives, AreReadableOnlyByTheirOwner) {
    const Archive archive(file);
    using std::filesystem::perms;
    EXPECT_EQ(status(file).permissions(), perms::owner_read | perms::owner_write);
}

TEST_F(Archives, ThatAreNewerOrDamagedAreRefusedUntouched) {
    Database(file).run("PRAGMA user_version = 99");
    const std::string before = readFile(file, 1);
    EXPECT_TRUE(failsWith("a newer CathLens", [&] { const Archive archive(file); }));
    EXPECT_EQ(readFile(file, 1), before);

    writeFile(file, std::string(5000, 'x'));
    EXPECT_TRUE(failsWith("not a database", [&] { const Archive archive(file); }));
    EXPECT_EQ(readFile(file, 1), std::string(5000, 'x'));
}

}  // namespace
}  // namespace cathlens::test
