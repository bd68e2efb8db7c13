#include "tables/ScoreFile.h"

#include <format>

#include "support/Support.h"

namespace cathlens::test {
namespace {

std::string summaryOf(std::string_view csv) {
    const ScoreTable table = readScoreFile(Scratch().write("scores.csv", csv));
    std::string summary;
    for (const std::string& rater : table.raters()) {
        summary += rater + ' ';
    }
    for (const auto& [study, reference, other, id] : table.pairs(0, 1)) {
        summary += std::format("{}:{}/{} ", study, reference, other);
    }
    return summary;
}

TEST(ScoreFile, GivesTheSameScoresHoweverItWasSaved) {
    for (const std::string_view csv : {
             "study,AK,MB\na,1.5,2\nb,0,30\n",
             "\xEF\xBB\xBFstudy,AK,MB\r\na,1.5,2\r\nb,0,30",
             "study;AK;MB\na;1,5;2\nb;0;30\n",
             "Study\tAK\tMB\n\n a \t1.5\t2\n\t\t\nb\t0\t30\n",
             "Core lab, round 1\n,,\nstudy,AK,MB,,\n\"a\",\"1,5\",2,,\nb,0,30,,\n",
             "sep=;\nAK;MB;Case ID\n1.5;2;a\n0;30;b\n",
             ",study,AK,MB,comment\n0,a,1.5,2,\"two\nlines, \"\"quoted\"\"\"\n1,b,0,30,\n2,c,NA,4,\n",
             "study,AK,MB\na,1.5,2\nb,0,30\nTotal,1.5,320\n",
             "Keys,Keys,Values\nstudy,reader,score\na,AK,1.5\nb,ＡＫ.,0\na,MB,2\nb,MB,30\n",
             "notes,film,AK,MB\n,a,1.5,2\n,b,0,30\n",
             "Study,Reader,Score\na,AK,1.5\nb,ak,0\nA,MB,2\nb,MB,30\n",
         }) {
        EXPECT_EQ(summaryOf(csv), "AK MB a:1.5/2 b:0/30 ") << csv;
    }
}

TEST(ScoreFile, TellsTheInitialsSdFromAStandardDeviation) {
    EXPECT_EQ(summaryOf("reader,study,score\nSD,a,1\nMB,a,2\n"), "SD MB a:1/2 ");
    EXPECT_EQ(summaryOf("patient,AK,MB\nSD,1,2\nJL,3,4\nMean,2,3\nSD,1.4,1.4\n"), "AK MB SD:1/2 JL:3/4 ");
}

TEST(ScoreFile, NeverTakesAnEmptyCellForZero) {
    EXPECT_EQ(summaryOf("study,AK,MB\na,,2\nb,3,\nc,4,5\n"), "AK MB c:4/5 ");
}

TEST(ScoreFile, NamesTheCauseOfARefusal) {
    for (const auto& refusal : std::vector<std::pair<std::string, std::string>>{
             {"study,AK,MB\na,1,2\nb,high,3\n", "line 3: \"high\" under AK"},
             {"study,AK,MB\na,1,2\nb,-4,3\n", "line 3: \"-4\""},
             {"study,AK,MB\na,1,2\na,3,4\n", "second score for study \"a\""},
             {"study,AK,MB\na,1,2\nb,1,2\nc,1,5,2\n", "line 4: has more cells"},
             {"a,1,2\nb,3,4\n", "has no header"},
             {"AK,MB,JS\n1,2,3\n4,5,6\n", "could hold studies or scores"},
             {"study,AK\na,1\n", "fewer than two readers"},
             {"study,AK,MB\na,\"1,2\n", "never closed"},
             {"study,M\xFCller,MB\na,1,2\n", "CSV UTF-8"},
             {"", "holds no table"},
         }) {
        EXPECT_TRUE(failsWith(refusal.second, [&] { summaryOf(refusal.first); })) << refusal.first;
    }
}

TEST(CardioSyntaxScores, ComeFromEitherOfItsFiles) {
    const Scratch folder;
    const ScoreTable experts = readScoreFile(
        folder.write("three.JSON", R"({"1.2": {"expert0_score": 7, "expert1_score": 9.5, "expert2_score": null}})"));
    EXPECT_EQ(experts.raters(), (std::vector<std::string>{"Expert 1", "Expert 2"}));
    EXPECT_EQ(experts.pairs(0, 1).at(0).difference(), 2.5);
    const auto all = folder.write("all.json", R"([{"study_uid": "1.2", "syntax": 7, "videos": []}])");
    EXPECT_EQ(readScoreFile(all, 1).score(0, 0), 7);
    EXPECT_TRUE(failsWith("entry 1: syntax is not a number",
                          [&] { readScoreFile(folder.write("bad.json", R"([{"study_uid": "1", "syntax": "7"}])")); }));
}

}  // namespace
}  // namespace cathlens::test
