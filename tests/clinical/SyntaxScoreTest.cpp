#include "clinical/SyntaxScore.h"

#include <fstream>
#include <nlohmann/json.hpp>

#include "clinical/Plausibility.h"
#include "documents/WorksheetJson.h"
#include "support/Support.h"

namespace cathlens::test {
namespace {

using enum Segment;

double totalOf(const Lesion& lesion, Dominance dominance = Dominance::right) {
    return scoreOf({.dominance = dominance, .lesions = {lesion}}).total.value();
}

TEST(SyntaxScore, WeighsASegmentByDominance) {
    EXPECT_EQ(totalOf({.segments = {s5}}), 10);
    EXPECT_EQ(totalOf({.segments = {s5}}, Dominance::left), 12);
    EXPECT_EQ(totalOf({.segments = {s2}, .calcified = true}, Dominance::left), 2);
}

TEST(SyntaxScore, CountsFiveTimesOnlyTheSegmentWhereAnOcclusionStarts) {
    EXPECT_EQ(totalOf({.segments = {s6, s7}, .occlusion = Occlusion{.startsIn = s6}}), 5 * 3.5 + 2 * 2.5);
}

TEST(SyntaxScore, TellsNothingFillsFromAnUnansweredQuestion) {
    const auto beyondLeftMain = [](std::optional<Segment> first, bool nothing, Dominance dominance) {
        const Occlusion occlusion{.startsIn = s5, .firstFilling = first, .nothingFills = nothing};
        return totalOf({.segments = {s5}, .occlusion = occlusion}, dominance);
    };
    EXPECT_EQ(beyondLeftMain({}, false, Dominance::right), 25);
    EXPECT_EQ(beyondLeftMain({}, true, Dominance::right), 28);
    EXPECT_EQ(beyondLeftMain(s15, false, Dominance::left), 33);
    EXPECT_EQ(beyondLeftMain({}, true, Dominance::left), 34);
}

TEST(SyntaxScore, PassesOverAnswersThatTheCalculatorWouldNotAskForAndSaysSo) {
    const Lesion lesion{.segments = {s7},
                        .occlusion = Occlusion{.startsIn = s7},
                        .bifurcation = Medina{true, true, true},
                        .aortoOstial = true,
                        .longerThan20mm = true};
    EXPECT_EQ(totalOf(lesion), 12.5);
    EXPECT_EQ(warningsAbout({.lesions = {lesion}}).size(), 3);
}

TEST(SyntaxScore, RefusesASegmentThatTheHeartDoesNotHave) {
    EXPECT_TRUE(failsWith("segment 15 does not exist", [] { totalOf({.segments = {s15}}); }));
}

TEST(SyntaxScore, BandsChangeJustAbove22And32) {
    EXPECT_EQ(bandOf(Points::nearest(22.2)), Band::low);
    EXPECT_EQ(bandOf(Points::nearest(22.3)), Band::intermediate);
    EXPECT_EQ(bandOf(Points::nearest(32)), Band::intermediate);
    EXPECT_EQ(bandOf(Points::nearest(32.5)), Band::high);
}

TEST(Plausibility, WarnsOfImpossibleAnatomyButNotOfAFork) {
    EXPECT_TRUE(warningsAbout({.lesions = {{.segments = {s7, s9}, .bifurcation = Medina{false, true, true}}}}).empty());
    EXPECT_EQ(warningsAbout({.lesions = {{.segments = {s1, s5}}}}),
              std::vector<std::string>{"Lesion 1: its segments do not touch."});
    EXPECT_EQ(
        warningsAbout({.lesions = {{.segments = {s1}, .occlusion = Occlusion{.startsIn = s1}}, {.segments = {s3}}}}),
        std::vector<std::string>{"Lesion 2: it lies beyond an occlusion."});
}

using OfficialCalculator = WithRealData;

TEST_F(OfficialCalculator, GivesTheSameTotals) {
    std::ifstream cases(data("syntax/cases.jsonl"));
    int count = 0;
    for (std::string line; std::getline(cases, line); ++count) {
        const auto recorded = nlohmann::json::parse(line);
        EXPECT_EQ(scoreOf(parseWorksheet(recorded["worksheet"])).total.value(), recorded["total"].get<double>())
            << line;
    }
    EXPECT_EQ(count, 40);
}

}  // namespace
}  // namespace cathlens::test
