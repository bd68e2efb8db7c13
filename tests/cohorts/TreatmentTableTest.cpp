#include "cohorts/TreatmentTable.h"

#include "support/Support.h"

namespace cathlens::test {
namespace {

class TreatmentTable : public testing::Test {
protected:
    /// Its three runs are at 09:10, 09:20 and 09:30, and its UID is the patient's ID and the date.
    Study& addStudy(const std::string& patient, const std::string& date) {
        Study& study = studies.emplace_back(Study{.identity = {patient + "." + date, patient}, .date = date});
        for (const char* time : {"091000", "092000", "093000"}) {
            study.runs.push_back({.file = "/cohort/run", .time = time});
        }
        return study;
    }

    TreatmentCohort read(std::string_view table) {
        return readTreatmentTable(folder.write("labels.csv", table), studies, "/cohort");
    }

    /// The one row's study and number of runs, or why it is left out or at fault.
    std::string fateOf(const std::string& row) {
        const TreatmentCohort cohort =
            read("patient_id,vessels,treatment,treatment_date,intervention_run,angiogram_date\n" + row);
        if (!cohort.studies.empty()) {
            return std::format("{} {}", cohort.studies[0].study.identity.uid, cohort.studies[0].study.runs.size());
        }
        return cohort.faults.empty() ? cohort.leftOut.at(0).reason : cohort.faults[0];
    }

    Scratch folder;
    std::vector<Study> studies;
};

TEST_F(TreatmentTable, IsTheSameHoweverACoordinatorKeptIt) {
    addStudy("007", "20260304");
    addStudy("P2", "20260310");
    using enum ClinicalItem;
    for (const char* table :
         {"patient_id,vessels,treatment,treatment_date,age,male,bmi,diabetes,previous_mi\n"
          "007,3,CABG,2026-04-01,67,1,27.5,1,0\nP2,2,PCI,2026-03-20,59,0,,,1\n",
          "Heart team 2026\r\n\r\nMRN;Diseased vessels;Decision;Date of procedure;Age (years);Sex;BMI (kg/m²);DM;Prior "
          "MI\r\n"
          "7;3VD;cabg;1.4.2026;67;Male;27,5;Y;no\r\n;;\r\np2;2-vessel;Pci;20.03.26;59;f;n/a;;YES\r\nMean;;;;63\r\n",
          "Patient No\tMultivessel\tTreatment\tTreatment date\tAge\tGender (M/F)\tBMI\tDiabetes (Y/N)\tHistory of MI\n"
          "007\tyes\tBypass\t4/1/2026 12:00:00 "
          "AM\t67.0\tM\t27.50\tTRUE\tFALSE\nP2\tY\tPCI\t3/20/2026\t59\tfemale\t-\t?\t1\n",
          "id,extent,revascularisation,treated on,age,sex,bmi,diabetic,MI history\n"
          "007,LM + 1VD,CABG,1-Apr-26,67,m,27.5,yes,n\nP2,double,PTCA,\"March 20, 2026\",59,W,,,y\n"}) {
        const TreatmentCohort cohort = read(table);
        ASSERT_EQ(cohort.studies.size(), 2) << table << testing::PrintToString(cohort.faults);
        EXPECT_TRUE(cohort.studies[0].hadCabg && !cohort.studies[1].hadCabg);
        EXPECT_EQ(
            cohort.studies[0].clinical,
            (ClinicalValues{{age, 67}, {male, 1}, {bodyMassIndex, 27.5}, {diabetes, 1}, {previousInfarction, 0}}));
        EXPECT_EQ(cohort.studies[1].clinical, (ClinicalValues{{age, 59}, {male, 0}, {previousInfarction, 1}}));
    }
}

TEST_F(TreatmentTable, SaysWhatIsAmbiguousOrImpossible) {
    addStudy("P", "20260304");
    const auto faultOf = [&](const char* heading, const char* cell) {
        return read(std::format("id,vessels,treatment,treatment_date,{}\nP,2,PCI,2026-03-05,{}", heading, cell))
            .faults.at(0);
    };
    EXPECT_TRUE(faultOf("sex", "1").starts_with("line 2: write M or F under sex"));
    EXPECT_TRUE(faultOf("bmi", "275").starts_with("line 2: the cell under bmi is not a number from 10 to 90"));
    EXPECT_TRUE(faultOf("diabetes", "2").starts_with("line 2: the cell under diabetes is not yes or no"));
    EXPECT_TRUE(faultOf("multivessel", "no").ends_with("disagree"));
    EXPECT_EQ(fateOf("P,2,TAVI,2026-03-05"), "line 2: its treatment is not PCI, CABG, hybrid or medical");
    EXPECT_TRUE(fateOf("P,1VD no LM,PCI,2026-03-05").ends_with("or LM"));
    EXPECT_TRUE(fateOf("P,2,PCI,2026-02-30").ends_with("is not a date such as 2026-03-31"));
    EXPECT_TRUE(failsWith("whether line 2 has the day or the month first", [&] { fateOf("P,2,PCI,5/3/2026"); }));
    EXPECT_TRUE(
        failsWith("needs a column named vessels", [&] { read("id,treatment,treatment_date\nP,PCI,20260305"); }));
}

TEST_F(TreatmentTable, LeavesOutWhatThePaperDoes) {
    addStudy("P", "20260304");
    EXPECT_EQ(fateOf("P,1,PCI,2026-03-05"), "not multivessel disease");
    EXPECT_EQ(fateOf("P,,PCI,2026-03-05"), "extent of disease not given");
    EXPECT_EQ(fateOf("P,3,medical,"), "treated by neither PCI nor CABG alone");
    EXPECT_EQ(fateOf("P,3,CABG,"), "no date of treatment");
    EXPECT_EQ(fateOf("P,3,CABG,2026-06-04"), "P.20260304 3");
    EXPECT_EQ(fateOf("P,3,CABG,2026-06-05"), "angiogram more than three months before the treatment");
    EXPECT_EQ(fateOf("P,3,CABG,2026-03-03"), "no angiogram before the treatment");
}

TEST_F(TreatmentTable, KeepsOnlyTheRunsFromBeforeAnAdHocPci) {
    Study& study = addStudy("P", "20260304");
    const std::string unknown = "treated on the day of the angiogram, and nothing shows which runs came first";
    EXPECT_EQ(fateOf("P,2,PCI,2026-03-04"), unknown);
    EXPECT_EQ(fateOf("P,2,PCI,2026-03-04,3"), "P.20260304 2");
    EXPECT_EQ(fateOf("P,2,PCI,2026-03-04,no intervention"), "P.20260304 3");
    EXPECT_TRUE(fateOf("P,2,PCI,2026-03-04,None").starts_with("line 2: its intervention's first run is not a number"));
    EXPECT_TRUE(fateOf("P,2,PCI,2026-03-04,4").ends_with("beyond the study's 3 runs"));
    EXPECT_EQ(fateOf("P,2,PCI,2026-03-04,1"), "no run from before the intervention");
    EXPECT_EQ(fateOf("P,2,PCI,2026-03-04 09:15"), "P.20260304 1");
    EXPECT_EQ(csvOf(read("id,vessels,treatment,treatment date,treatment time\nP,2,PCI,20260304,9:20 am").leftOut),
              "row,runs,reason\nline 2,2,\"not from before the intervention\"\n");

    study.runs[1].time = study.runs[2].time = study.runs[0].time;
    EXPECT_EQ(fateOf("P,2,PCI,2026-03-04 09:15"), unknown) << "runs stamped with the study's time";
    study.runs[2].date = "20260305";
    EXPECT_EQ(fateOf("P,2,PCI,2026-03-05"), unknown) << "a study that runs past midnight";
}

TEST_F(TreatmentTable, NeverTakesTheFirstStageOfAPciForTheSecondsAngiogram) {
    addStudy("P", "20260304");
    addStudy("P", "20260310");
    const TreatmentCohort cohort =
        read("id,vessels,treatment,treatment_date\nP,3,PCI,2026-04-01\nP,3,PCI,2026-03-10\n");
    ASSERT_EQ(cohort.studies.size(), 1);
    EXPECT_EQ(cohort.studies[0].study.date, "20260304");
    EXPECT_EQ(summaryOf(cohort.leftOut).at(0),
              "Rows left out, another treatment came between the angiogram and this one: 1.");
    EXPECT_EQ(cohort.notes.at(0), "No column is named age, so that comes from the files.");
    EXPECT_EQ(fateOf("P,3,CABG,2026-04-01\nP,3,medical,2026-03-10"), "P.20260310 3");
}

TEST_F(TreatmentTable, KnowsAPseudonymsOtherStudiesUnlessTheFilesIdIsShared) {
    addStudy("anon", "20260304");
    addStudy("anon", "20260310");
    const std::string table =
        "study_uid,patient_id,vessels,treatment,treatment_date\nanon.20260304,A,2,PCI,2026-03-20\n";
    EXPECT_EQ(read(table).studies.at(0).uidsOfPatient.size(), 2);
    EXPECT_TRUE(read(table + "anon.20260310,B,2,PCI,2026-03-20\n").studies.at(0).uidsOfPatient.empty());
}

TEST_F(TreatmentTable, ChoosesTheDiagnosticStudyAmongAPatientsOthers) {
    for (const char* date : {"20260901", "20260320", "20250101", "20260304"}) {
        addStudy("P", date);
    }
    EXPECT_EQ(fateOf("P,2,PCI,2026-03-20,2"), "P.20260304 3");
    EXPECT_EQ(fateOf("P,2,PCI,2026-03-20,2,2026-03-20"), "P.20260320 1");
    EXPECT_EQ(fateOf("P,2,PCI,2026-03-20,,2026-03-05"),
              "line 2: its files are of another day than its angiogram's date");

    addStudy("Q", "");
    EXPECT_TRUE(fateOf("Q,2,PCI,2026-03-20").starts_with("line 2: its files have no date"));
    EXPECT_EQ(fateOf("Q,2,PCI,2026-03-20,,2026-03-01"), "Q. 3");
}

}  // namespace
}  // namespace cathlens::test
