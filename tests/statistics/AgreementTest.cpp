#include "statistics/Agreement.h"

#include <cmath>

#include "statistics/AgreementReport.h"
#include "statistics/Bands.h"
#include "support/Support.h"
#include "tables/ScoreFile.h"

namespace cathlens::test {
namespace {

TEST(Agreement, MatchesFiguresWorkedByHand) {
    const Agreement agreement = agreementOf(std::vector<ScorePair>{{"", 10, 12}, {"", 20, 24}, {"", 30, 30}});
    EXPECT_EQ(agreement.bias, 2);
    EXPECT_DOUBLE_EQ(present(agreement.deviation), 2);
    EXPECT_DOUBLE_EQ(present(agreement.lower), 2 - 3.92);
    EXPECT_DOUBLE_EQ(present(agreement.rSquared), 1 - 20.0 / 200);
    EXPECT_EQ(agreement.sameBand, 2);
    EXPECT_DOUBLE_EQ(present(agreement.weightedF1), 2.0 / 3);
}

TEST(Agreement, LeavesOutWhatThePairsCannotGive) {
    EXPECT_FALSE(agreementOf({}).bias);
    const Agreement one = agreementOf(std::vector<ScorePair>{{"", 10, 7}});
    EXPECT_EQ(one.bias, -3);
    EXPECT_FALSE(one.deviation);
    EXPECT_FALSE(one.rSquared);
}

TEST(AgreementReport, HasNoIntervalFromTooFewPairsAndSurvivesPerfectAgreement) {
    std::vector<ScorePair> pairs{{"", 10, 10}, {"", 20, 20}, {"", 30, 30}, {"", 0, 0}};
    EXPECT_FALSE(reportOn(pairs).bias || reportOn(pairs).weightedF1);
    pairs.push_back({"", 40, 40});
    const AgreementReport perfect = reportOn(pairs);
    EXPECT_EQ(perfect.figures.intraclass, 1);
    EXPECT_FALSE(perfect.intraclass || perfect.proportionalBias);
    const AgreementReport healthy = reportOn(std::vector<ScorePair>(9));
    EXPECT_FALSE(healthy.figures.intraclass || healthy.figures.weightedKappa || healthy.rSquared);
}

using ThreeExperts = WithRealData;

TEST_F(ThreeExperts, AgreeAsPublished) {
    const ScoreTable table = readScoreFile(data("readers/three_experts.csv"));
    const auto figures = [&](size_t reference, size_t other) {
        const Agreement a = agreementOf(table.pairs(reference, other));
        std::vector<double> rounded{static_cast<double>(a.sameBand)};
        for (const auto& figure :
             {a.bias, a.deviation, a.lower, a.upper, a.meanAbsoluteError, a.rSquared, a.weightedF1}) {
            rounded.push_back(std::round(1000 * present(figure)) / 1000);
        }
        return rounded;
    };
    EXPECT_EQ(figures(0, 1), (std::vector<double>{51, 0.533, 6.689, -12.576, 13.643, 4.367, 0.834, 0.866}));
    EXPECT_EQ(figures(0, 2), (std::vector<double>{49, 1.800, 9.520, -16.860, 20.460, 6.667, 0.653, 0.833}));
    EXPECT_EQ(figures(1, 2), (std::vector<double>{46, 1.267, 9.159, -16.685, 19.218, 6.100, 0.674, 0.781}));
}

TEST(BandErrors, AreMeasuredToTheNearestBoundaryOfTheTrueBand) {
    const BandErrors errors =
        bandErrors(std::vector<ScorePair>{{"", 10, 25}, {"", 40, 20}, {"", 25, 21}, {"", 25, 36}, {"", 5, 22}});
    EXPECT_EQ(errors.count, 4);
    EXPECT_EQ(errors.acrossTwoBands, 1);
    EXPECT_EQ(errors.meanDistance, (3 + 12 + 1 + 4) / 4.0);
}

}  // namespace
}  // namespace cathlens::test
