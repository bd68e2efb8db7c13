#include <nlohmann/json.hpp>

#include "clinical/SyntaxScore.h"
#include "documents/ReviewJson.h"
#include "documents/WorksheetJson.h"
#include "support/Support.h"

namespace cathlens::test {
namespace {

double totalOfLesion(const std::string& lesion) {
    return scoreOf(parseWorksheet(nlohmann::json::parse(R"({"dominance": "Right", "lesions": [)" + lesion + "]}")))
        .total.value();
}

TEST(WorksheetJson, TakesSegmentsAndAnswersAsPeopleSpellThem) {
    EXPECT_EQ(totalOfLesion(R"({"segments": [11, "12A "], "medina": "1,1,1", "long": "Yes", "thrombus": null})"), 8);
}

TEST(WorksheetJson, RefusesAMisspeltKeyInsteadOfScoringTooLow) {
    EXPECT_TRUE(failsWith("lesion 1 has the unknown key \"calcifed\"",
                          [] { totalOfLesion(R"({"segments": ["6"], "calcifed": true})"); }));
}

TEST(WorksheetJson, NamesTheKeyAtFault) {
    EXPECT_TRUE(failsWith("\"segments\" of lesion 1", [] { totalOfLesion(R"({"segments": ["17"]})"); }));
    EXPECT_TRUE(failsWith("\"medina\"", [] { totalOfLesion(R"({"segments": ["6"], "medina": "121"})"); }));
    EXPECT_TRUE(
        failsWith("\"starts_in\"", [] { totalOfLesion(R"({"segments": ["6"], "occlusion": {"starts_in": "7"}})"); }));
    EXPECT_TRUE(
        failsWith("\"dominance\" of the worksheet is missing", [] { parseWorksheet(nlohmann::json::object()); }));
}

TEST(ClinicalJson, LeavesUnknownValuesOutAndRefusesImpossibleOnes) {
    EXPECT_EQ(parseClinicalValues({{"age", 71}, {"male", false}, {"diabetes", nullptr}}),
              (ClinicalValues{{ClinicalItem::age, 71}, {ClinicalItem::male, 0}}));
    EXPECT_TRUE(failsWith("from 18 to 120", [] { parseClinicalValues({{"age", 710}}); }));
}

}  // namespace
}  // namespace cathlens::test
