#include "clinical/Extent.h"

#include <gtest/gtest.h>

namespace cathlens::test {
namespace {

int vesselsWith(const std::set<Segment>& segments) {
    Worksheet worksheet;
    for (const Segment segment : segments) {
        worksheet.lesions.push_back({.segments = {segment}});
    }
    return diseasedVessels(worksheet);
}

TEST(Extent, CountsBranchesWithTheirVesselAndTheLeftMainAsTwo) {
    using enum Segment;
    EXPECT_EQ(vesselsWith({}), 0);
    EXPECT_EQ(vesselsWith({s6, s9, s10a}), 1);
    EXPECT_EQ(vesselsWith({s16c, s11}), 2);
    EXPECT_EQ(vesselsWith({s5, s7}), 2);
    EXPECT_EQ(vesselsWith({s1, s8, s15}), 3);
}

TEST(Extent, IsRuledOutByOneVesselOrATotalThatTwoCannotHave) {
    EXPECT_TRUE(rulesOutMultivessel(Points::nearest(12), 1));
    EXPECT_TRUE(rulesOutMultivessel(Points::nearest(1), {}));
    EXPECT_FALSE(rulesOutMultivessel(Points::nearest(2), {}));
    EXPECT_FALSE(rulesOutMultivessel(Points::nearest(12), 2));
}

}  // namespace
}  // namespace cathlens::test
