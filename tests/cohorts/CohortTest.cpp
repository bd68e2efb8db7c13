#include <nlohmann/json.hpp>
#include <ranges>

#include "cohorts/CohortReader.h"
#include "cohorts/Split.h"
#include "files/Files.h"
#include "simulation/SimulatedCohort.h"
#include "support/DicomFile.h"
#include "support/Support.h"

namespace cathlens::test {
namespace {

namespace fs = std::filesystem;

Cohort read(const fs::path& folder, bool skipFaults = false) {
    return readCohort({.folder = folder,
                       .decoderProgram = decoderProgram(),
                       .models = {.libraries = {shippedPacks()}},
                       .foundSides = folder / "work/runs.csv",
                       .skipFaults = skipFaults},
                      {}, {});
}

/// Studies a and b are one patient's. Each has a left and a right run.
class SiteCohort : public testing::Test {
protected:
    SiteCohort() {
        std::string runs = "file,side\n";
        for (const auto& [name, patient, uid] :
             {std::array{"a", "P1", "1.1"}, {"b", "P1", "1.2"}, {"c", "P2", "1.3"}}) {
            for (const char* side : {"left", "right"}) {
                DicomFile{noiseFrames(4, 32), {{"PatientID", patient}, {"StudyInstanceUID", uid}}}.writeTo(
                    folder.path() / name / side);
                runs += std::format("{0}/{1},{1}\n", name, side);
            }
        }
        writeFile(folder.path() / "runs.csv", runs);
    }

    Cohort readWith(std::string_view labels, bool skipFaults = false) {
        writeFile(folder.path() / "labels.csv", labels);
        return read(folder.path(), skipFaults);
    }

    Scratch folder;
};

TEST_F(SiteCohort, IsTheSameHoweverItsTableWasSaved) {
    for (const char* labels :
         {"study_uid,syntax_left,syntax_right,split,reader_AK\n1.1,10.5,2,,13\n1.3,0,0,test,\n",
          "Our cohort\r\n\r\nFolder;SYNTAX (LCA);SYNTAX "
          "(RCA);Total;Set;reader_AK\r\nA;10,5;2;12,5;Train;13\r\n;;\r\nC;0;0;0;TEST;n/a\r\nMean;5,25;1;6,25\r\n"}) {
        const Cohort cohort = readWith(labels);
        ASSERT_EQ(cohort.studies.size(), 2) << labels;
        const CohortStudy& first = cohort.studies.front();
        EXPECT_EQ(first.total, 12.5);
        EXPECT_EQ(first.left.score, 10.5);
        EXPECT_EQ(first.right.runs.at(0).file.filename(), "right");
        EXPECT_EQ(first.otherReadings.at("reader_AK"), 13);
        EXPECT_TRUE(!first.markedForTest && cohort.studies.back().markedForTest);
        EXPECT_EQ(cohort.notes, std::vector<std::string>{"Studies with no row in the table: 1."});
    }
}

TEST_F(SiteCohort, NamesEveryRowAtFaultAndNoPatient) {
    const char* labels = "study,syntax,left,right\nP1,1,1,0\nz,1,1,0\na,9,1,2\nb,high,,\nc,3,3,0\nP2,3,3,0\n";
    for (const char* fault :
         {"5 rows are at fault", "line 2: names 2 studies", "line 3: no study has",
          "line 4: left and right add up to 3", "line 5: \"high\"", "line 7: names the same study as line 6"}) {
        EXPECT_TRUE(failsWith(fault, [&] { readWith(labels); }));
    }
    EXPECT_FALSE(failsWith("P1", [&] { readWith(labels); }));
    EXPECT_EQ(readWith(labels, /*skipFaults=*/true).studies.size(), 1);
}

TEST_F(SiteCohort, NamesAListedRunThatIsMissing) {
    fs::remove(folder.path() / "b/right");
    EXPECT_TRUE(failsWith("runs.csv line 5: no such file", [&] { readWith("study,syntax\nb,4\n"); }));
}

TEST_F(SiteCohort, FillsABlankSideOnlyWhereItFollowsFromTheTotal) {
    const auto studies = readWith("study,syntax,left,right\na,7,4,\nb,0,,\nc,9,,\n").studies;
    EXPECT_EQ(studies.at(0).right.score, 3);
    EXPECT_EQ(studies.at(1).left.score, 0);
    EXPECT_FALSE(studies.at(2).left.score || studies.at(2).right.score);
}

TEST_F(SiteCohort, IsNotMisledByColumnsWithSimilarNames) {
    const CohortStudy study =
        readWith("id,patient_id,LAD,RCA,syntax_left,syntax_right,reader_initials,reader2_left\na,P2,90,70,24,4,AK,20\n")
            .studies.at(0);
    EXPECT_EQ(study.study.identity.uid, "1.3");
    EXPECT_EQ(study.total, 28);
    EXPECT_TRUE(study.otherReadings.empty());
    EXPECT_TRUE(failsWith("of another patient", [&] { readWith("study,patient_id,syntax\na,P2,3\n"); }));
    EXPECT_TRUE(failsWith("mean the same", [&] { readWith("study,SYNTAX,SYNTAX score\na,2,3\n"); }));
}

TEST_F(SiteCohort, KnowsAPatientsUnlistedStudies) {
    EXPECT_EQ(readWith("study,syntax\nb,4\n").studies.at(0).uidsOfPatient, (std::vector<std::string>{"1.1", "1.2"}));
}

TEST(UnlabelledRuns, AreSortedByTheAnatomyPackOnceUnlessTheyChange) {
    const Scratch folder;
    simulateCohort({.studies = 1, .seed = 11, .size = 384, .framesPerSecond = 2}, folder.path());
    const CohortStudy truth = read(folder.path()).studies.at(0);
    fs::remove(folder.path() / "runs.csv");
    const CohortStudy found = read(folder.path()).studies.at(0);
    EXPECT_EQ(found.left.runs.at(0).id, truth.left.runs.at(0).id);
    EXPECT_EQ(found.right.runs.at(0).id, truth.right.runs.at(0).id);
    const Cohort withoutAPack = readCohort(
        {.folder = folder.path(), .decoderProgram = decoderProgram(), .foundSides = folder.path() / "work/runs.csv"},
        {}, {});
    EXPECT_EQ(withoutAPack.studies.at(0).left.runs.size(), found.left.runs.size());

    fs::copy_file(truth.right.runs.at(0).file, truth.left.runs.at(0).file, fs::copy_options::overwrite_existing);
    fs::remove(truth.right.runs.at(0).file);
    EXPECT_EQ(read(folder.path()).studies.at(0).right.runs.at(0).id, truth.right.runs.at(0).id);
}

TEST(CardioSyntax, IsReadAndItsFaultsNamed) {
    const Scratch folder;
    const auto scores =
        simulateCohort({.studies = 5, .seed = 11, .layout = CohortLayout::cardioSyntax, .size = 64}, folder.path());
    const Cohort cohort = read(folder.path());
    EXPECT_TRUE(std::ranges::equal(cohort.studies, scores, {}, &CohortStudy::total));
    EXPECT_TRUE(cohort.isSimulated() && cohort.notes.empty());
    EXPECT_TRUE(cohort.studies[0].markedForTest && !cohort.studies[1].markedForTest);
    EXPECT_EQ(cohort.studies[0].otherReadings.size(), 2);

    fs::resize_file(cohort.studies[1].left.runs[0].file, 5000);
    auto entries = nlohmann::json::parse(readFile(cohort.table, 1));
    entries[2]["syntax_left"] = "7";
    entries[3]["videos"][0]["artery"] = "LAD";
    entries[4]["videos"] = nlohmann::json::array({entries[4]["videos"][0]});
    writeFile(cohort.table, entries.dump());
    const Cohort rest = read(folder.path(), /*skipFaults=*/true);
    ASSERT_EQ(rest.faults.size(), 3);
    EXPECT_TRUE(rest.faults[0].starts_with("entry 2: ") && rest.faults[0].find("cut short") != std::string::npos);
    EXPECT_EQ(rest.faults[1], "entry 3: syntax_left is not a number from 0 to 150");
    EXPECT_EQ(rest.faults[2], "entry 4: a video's artery is not LCA or RCA");
    EXPECT_FALSE(rest.studies.at(1).showsBothSides());
}

/// 200 patients with two studies each. Half score zero, and ten are marked.
Cohort twoStudiesEach() {
    Cohort cohort;
    for (int study = 0; study < 400; ++study) {
        const int patient = study % 200;
        cohort.studies.push_back({.patient = std::to_string(patient),
                                  .total = patient % 2 == 0 ? 0.0 : patient % 50,
                                  .markedForTest = study < 10});
    }
    return cohort;
}

std::set<std::string> patientsOf(const Cohort& cohort, const std::vector<size_t>& studies) {
    const auto names = studies | std::views::transform([&](size_t index) { return cohort.studies[index].patient; });
    return {names.begin(), names.end()};
}

TEST(Splits, KeepEachPatientInOnePart) {
    const Cohort cohort = twoStudiesEach();
    for (const auto& [scheme, tested] : {std::pair{SplitScheme::marked, 10U}, {SplitScheme::stratified, 40U}}) {
        const Split split = splitCohort(cohort, scheme);
        size_t patients = patientsOf(cohort, split.test).size();
        EXPECT_EQ(patients, tested);
        EXPECT_TRUE(patientsOf(cohort, split.test).contains("9"));
        for (const auto& fold : split.folds) {
            EXPECT_EQ(fold.size(), 2 * (200 - tested) / 5);
            patients += patientsOf(cohort, fold).size();
        }
        EXPECT_EQ(patients, 200);
    }
}

TEST(Splits, AreStratifiedAndIgnoreTheOrderOfRows) {
    Cohort cohort = twoStudiesEach();
    const auto test = splitCohort(cohort, SplitScheme::stratified).test;
    EXPECT_EQ(std::ranges::count_if(test, [&](size_t index) { return cohort.studies[index].total == 0; }), 40);
    const auto patients = patientsOf(cohort, test);
    std::ranges::reverse(cohort.studies);
    EXPECT_EQ(patientsOf(cohort, splitCohort(cohort, SplitScheme::stratified).test), patients);
}

}  // namespace
}  // namespace cathlens::test
