#include "imaging/Measurement.h"

#include "imaging/Pairing.h"
#include "support/Support.h"

namespace cathlens::test {
namespace {

using enum Measurement::Kind;

TEST(Measurement, NamesWhereItsScaleCameFrom) {
    std::vector<Measurement> all{{length, 0, {{0, 0}, {30, 40}}}};
    cathlens::Run run;
    EXPECT_EQ(labelOf(all[0], run, all), "50 pixels (no scale)");
    run.scale = {0.3, Calibration::detector};
    EXPECT_EQ(labelOf(all[0], run, all), "15.0 mm (at the detector, magnified)");
    run.scale = {0.2, Calibration::isocenter};
    all.push_back({catheter, 7, {{5, 5}, {5, 7}}, 6});
    EXPECT_EQ(labelOf(all[0], run, all), "10.0 mm (isocentre)") << "two pixels calibrate nothing";
    all[1].points[1].y = 13;
    EXPECT_EQ(labelOf(all[0], run, all), "12.5 mm (6 F catheter)");
}

TEST(Measurement, AllowsForPixelsThatAreNotSquare) {
    const cathlens::Run run{.scale = Scale{0.2, Calibration::file}, .pixelWidth = 2};
    EXPECT_EQ(labelOf({length, 0, {{0, 0}, {15, 40}}}, run, {}), "10.0 mm (calibration in the file)");
    EXPECT_EQ(labelOf({angle, 0, {{10, 0}, {0, 0}, {-5, 10}}}, run, {}), "135°");
}

TEST(Pairing, TakesTwoStudiesForOnePatientsOnlyWhenTheFilesSaySo) {
    const Study study{.identity = {"1", "A7", "Doe^Jane"}, .birthDate = "19590101"};
    EXPECT_TRUE(areOfOnePatient(study, {.identity = {"2", "A7", "DOE^JANE^^"}}));
    EXPECT_TRUE(areOfOnePatient(study, {.identity = {"2", "other hospital", "Doe^Jane"}, .birthDate = "19590101"}));
    EXPECT_FALSE(areOfOnePatient(study, {.identity = {"2", "B8", "Doe^Jane"}}));
    EXPECT_FALSE(areOfOnePatient(study, {.identity = {"2", "A7", "Roe^Ann"}}));
    EXPECT_FALSE(areOfOnePatient({}, {}));
}

}  // namespace
}  // namespace cathlens::test
