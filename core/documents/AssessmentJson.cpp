#include "documents/AssessmentJson.h"

#include <nlohmann/json.hpp>

#include "documents/WorksheetJson.h"

namespace cathlens {

NLOHMANN_JSON_SERIALIZE_ENUM(Assessment::Kind, {{Assessment::Kind::total, "total"},
                                                {Assessment::Kind::worksheet, "worksheet"},
                                                {Assessment::Kind::notEvaluable, "not evaluable"}})

std::string encodeAssessment(const Assessment& assessment) {
    nlohmann::ordered_json document{{"kind", assessment.kind}};
    if (assessment.total) {
        document["total"] = assessment.total->value();
    }
    if (assessment.vessels) {
        document["vessels"] = *assessment.vessels;
    }
    if (assessment.hasDominance || assessment.worksheet != Worksheet()) {
        document["worksheet"] = toJson(assessment.worksheet);
        document["dominance_chosen"] = assessment.hasDominance;
    }
    for (const auto& [key, text] :
         {std::pair{"why_not_evaluable", assessment.whyNotEvaluable}, {"draft_pack", assessment.draftPack}}) {
        if (!text.empty()) {
            document[key] = text;
        }
    }
    for (const Pin& pin : assessment.rejected) {
        document["rejected"].push_back(toJson(pin));
    }
    return document.dump();
}

Assessment decodeAssessment(std::string_view text) {
    const auto document = nlohmann::json::parse(text);
    Assessment assessment;
    assessment.kind = document.at("kind");
    if (document.contains("total")) {
        assessment.total = Points::nearest(document["total"]);
    }
    if (document.contains("vessels")) {
        assessment.vessels = document["vessels"].get<int>();
    }
    if (document.contains("worksheet")) {
        assessment.worksheet = parseWorksheet(document["worksheet"]);
        assessment.hasDominance = document.at("dominance_chosen");
    }
    assessment.whyNotEvaluable = document.value("why_not_evaluable", "");
    assessment.draftPack = document.value("draft_pack", "");
    for (const auto& pin : document.value("rejected", nlohmann::json::array())) {
        assessment.rejected.push_back(parsePin(pin, "a rejected lesion"));
    }
    return assessment;
}

}  // namespace cathlens
