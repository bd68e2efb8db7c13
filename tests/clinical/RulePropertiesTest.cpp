#include <nlohmann/json.hpp>

#include "clinical/Differences.h"
#include "clinical/Plausibility.h"
#include "clinical/Questions.h"
#include "clinical/SyntaxScore.h"
#include "documents/WorksheetJson.h"
#include "statistics/Chance.h"
#include "support/Support.h"

namespace cathlens::test {
namespace {

/// As a reader could fill it in, however implausibly.
Worksheet anyWorksheet(Chance& chance) {
    Worksheet worksheet{.dominance = chance.happens(0.5) ? Dominance::right : Dominance::left};
    const auto segments = segmentsOf(worksheet.dominance);
    const auto someSegments = [&](size_t count) {
        std::set<Segment> some;
        while (some.size() < count) {
            some.insert(segments[chance.below(segments.size())]);
        }
        return some;
    };
    worksheet.diffuse = someSegments(chance.below(3));
    worksheet.lesions.resize(chance.below(5));
    for (Lesion& lesion : worksheet.lesions) {
        lesion.segments = someSegments(1 + chance.below(3));
        for (const Question& question : lesionQuestions()) {
            if (const auto choices = question.choices(lesion, worksheet.dominance);
                !choices.empty() && chance.happens(0.6)) {
                question.answer(lesion, choices[chance.below(choices.size())]);
            }
        }
    }
    return worksheet;
}

void forAnyWorksheet(const std::function<void(Worksheet, Chance&)>& check) {
    for (int seed = 0; seed < 500 && !testing::Test::HasFailure(); ++seed) {
        Chance chance{seed};
        const Worksheet worksheet = anyWorksheet(chance);
        SCOPED_TRACE(toJson(worksheet).dump());
        check(worksheet, chance);
    }
}

TEST(AnyWorksheet, IsTheSumOfItsLesionsInAnyOrderAndOfItsSides) {
    forAnyWorksheet([](Worksheet worksheet, Chance& chance) {
        const SyntaxScore score = scoreOf(worksheet);
        Points sum = Points::nearest(static_cast<double>(worksheet.diffuse.size()));
        for (const Lesion& lesion : worksheet.lesions) {
            sum = sum + scoreOf({worksheet.dominance, {lesion}}).total;
        }
        EXPECT_EQ(score.total, sum);
        EXPECT_EQ(score.left + score.right, sum);
        const Worksheet before = worksheet;
        chance.shuffle(worksheet.lesions);
        EXPECT_EQ(scoreOf(worksheet).total, sum);
        EXPECT_TRUE(differencesBetween(before, worksheet).answers.empty());
    });
}

TEST(AnyWorksheet, HasAsResidualTheScoreOfWhatIsNotTreated) {
    forAnyWorksheet([](Worksheet worksheet, Chance& /*chance*/) {
        const auto residual = scoreOf(worksheet).residual;
        const bool anyTreated = std::erase_if(worksheet.lesions, std::mem_fn(&Lesion::treated)) > 0;
        EXPECT_EQ(residual, anyTreated ? std::optional(scoreOf(worksheet).total) : std::nullopt);
    });
}

TEST(AnyWorksheet, NeverScoresLessForAFurtherFindingOrSegment) {
    forAnyWorksheet([](const Worksheet& worksheet, Chance& chance) {
        for (const Lesion& lesion : worksheet.lesions) {
            const auto pointsOf = [&](const Lesion& each) { return scoreOf({worksheet.dominance, {each}}).total; };
            for (const auto finding : {&Lesion::angleUnder70, &Lesion::aortoOstial, &Lesion::tortuous,
                                       &Lesion::longerThan20mm, &Lesion::calcified, &Lesion::thrombus}) {
                Lesion worse = lesion;
                worse.*finding = true;
                EXPECT_GE(pointsOf(worse), pointsOf(lesion));
            }
            Lesion longer = lesion;
            const auto segments = segmentsOf(worksheet.dominance);
            longer.segments.insert(segments[chance.below(segments.size())]);
            EXPECT_GE(pointsOf(longer), pointsOf(lesion));
        }
    });
}

TEST(AnyWorksheet, HoldsOnlyAnswersThatScoreAndSurvivesItsJson) {
    forAnyWorksheet([](const Worksheet& worksheet, Chance& /*chance*/) {
        EXPECT_EQ(tidied(worksheet), worksheet);
        EXPECT_EQ(parseWorksheet(toJson(worksheet)), worksheet);
        for (const std::string& warning : warningsAbout(worksheet)) {
            EXPECT_EQ(warning.find("scored"), std::string::npos) << warning;
        }
    });
}

TEST(AnyWorksheet, CanBeScoredUnderTheOtherDominanceAndDiffersFromIt) {
    forAnyWorksheet([](const Worksheet& worksheet, Chance& /*chance*/) {
        Worksheet other = worksheet;
        other.dominance = worksheet.dominance == Dominance::left ? Dominance::right : Dominance::left;
        other = tidied(other);
        EXPECT_NO_THROW(scoreOf(parseWorksheet(toJson(other))));
        EXPECT_EQ(differencesBetween(worksheet, other).answers.at(0).topic, "Dominance");
    });
}

TEST(Differences, PairLesionsByTheirSegments) {
    using enum Segment;
    const Differences differences =
        differencesBetween({.lesions = {{.segments = {s2}}, {.segments = {s6, s7}, .calcified = true}}},
                           {.lesions = {{.segments = {s6}}}, .diffuse = {s8}});
    EXPECT_EQ(differences.segments, (std::set{s2, s7, s8}));
    EXPECT_EQ(differences.answers, (std::vector<Difference>{{"Lesion in 6, 7: Segments", "6, 7", "6"},
                                                            {"Lesion in 6, 7: Heavy calcification", "Yes", "No"},
                                                            {"Lesion in 2", "Yes", "No"},
                                                            {"Diffuse disease", "none", "8"}}));
}

}  // namespace
}  // namespace cathlens::test
