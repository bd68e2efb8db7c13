#include "documents/ReviewJson.h"

#include "documents/JsonObject.h"

namespace cathlens {

NLOHMANN_JSON_SERIALIZE_ENUM(RunUse, {{RunUse::automatic, "automatic"},
                                      {RunUse::use, "use"},
                                      {RunUse::leaveOut, "leave out"},
                                      {RunUse::graft, "graft"}})

ClinicalValues parseClinicalValues(const nlohmann::json& document) {
    JsonObject object(document, "the clinical values");
    ClinicalValues values;
    for (const ClinicalField& field : clinicalFields) {
        const std::string key(field.key);
        const auto value =
            field.isYesOrNo() ? std::optional<double>(object.flag(key)) : object.number(key, field.least, field.most);
        if (value) {
            values[field.item] = *value;
        }
    }
    object.refuseUnreadKeys();
    return values;
}

nlohmann::json toJson(const Review& review) {
    nlohmann::json document{{"runs", nlohmann::json::object()}, {"clinical", nlohmann::json::object()}};
    for (const auto& [id, choice] : review.runs) {
        document["runs"][id]["use"] = choice.use;
        if (choice.side) {
            document["runs"][id]["side"] = nameOf(*choice.side);
        }
        if (choice.keyFrame) {
            document["runs"][id]["key_frame"] = *choice.keyFrame + 1;
        }
    }
    if (review.interventionStartsAt) {
        document["intervention_starts_at"] = *review.interventionStartsAt;
    }
    if (review.dominance) {
        document["dominance"] = nameOf(*review.dominance);
    }
    for (const ClinicalField& field : clinicalFields) {
        if (review.clinical.contains(field.item)) {
            document["clinical"][field.key] = review.clinical.at(field.item);
        }
    }
    return document;
}

Review parseReview(const nlohmann::json& document) {
    Review review{.clinical = parseClinicalValues(document.at("clinical"))};
    for (const auto& [id, choice] : document.at("runs").items()) {
        review.runs[id].use = choice.at("use");
        if (choice.contains("side")) {
            review.runs[id].side = choice["side"] == "left" ? Side::left : Side::right;
        }
        if (choice.contains("key_frame")) {
            review.runs[id].keyFrame = choice["key_frame"].get<int>() - 1;
        }
    }
    if (document.contains("intervention_starts_at")) {
        review.interventionStartsAt = document["intervention_starts_at"];
    }
    if (document.contains("dominance")) {
        review.dominance = document["dominance"] == "left" ? Dominance::left : Dominance::right;
    }
    return review;
}

}  // namespace cathlens
