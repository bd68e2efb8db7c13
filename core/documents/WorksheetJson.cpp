#include "documents/WorksheetJson.h"

#include <algorithm>
#include <cmath>
#include <format>

#include "documents/JsonObject.h"

namespace cathlens {
namespace {

std::set<Segment> parseSegments(JsonObject& object, const std::string& key) {
    std::set<Segment> segments;
    for (const auto& number : object.list(key)) {
        const auto segment = segmentNumbered(JsonObject::wordOf(number));
        if (!segment) {
            object.refuse(key, R"(a list of SYNTAX segments, such as ["6", "12a"])");
        }
        segments.insert(*segment);
    }
    return segments;
}

SideBranch parseSideBranch(JsonObject& object) {
    const std::map<std::string, SideBranch> answers{{"none", SideBranch::none},
                                                    {"small", SideBranch::small},
                                                    {"large", SideBranch::large},
                                                    {"both", SideBranch::both}};
    const auto answer = answers.find(object.word("side_branch").value_or("none"));
    if (answer == answers.end()) {
        object.refuse("side_branch", "none, small, large or both");
    }
    return answer->second;
}

Occlusion parseOcclusion(JsonObject object, const std::set<Segment>& segments) {
    const auto start = segmentNumbered(object.word("starts_in").value_or(""));
    if (!start || !segments.contains(*start)) {
        object.refuse("starts_in", "one of the lesion's segments");
    }
    const auto filling = object.word("first_filling");
    const Occlusion occlusion{.startsIn = *start,
                              .oldOrUnknownAge = object.flag("old_or_unknown_age") == true,
                              .bluntStump = object.flag("blunt_stump") == true,
                              .bridging = object.flag("bridging") == true,
                              .firstFilling = segmentNumbered(filling.value_or("")),
                              .nothingFills = filling == "none",
                              .sideBranch = parseSideBranch(object)};
    if (filling && !occlusion.firstFilling && !occlusion.nothingFills) {
        object.refuse("first_filling", "a SYNTAX segment or none");
    }
    object.refuseUnreadKeys();
    return occlusion;
}

std::optional<Medina> parseMedina(JsonObject& object) {
    auto digits = object.word("medina");
    if (!digits) {
        return std::nullopt;
    }
    std::erase_if(*digits, [](char c) { return c == ',' || c == '.' || c == ' '; });
    if (digits->size() != 3 || digits->find_first_not_of("01") != std::string::npos || *digits == "000") {
        object.refuse("medina", R"(a Medina class in quotes, such as "011")");
    }
    return Medina{.proximal = digits->at(0) == '1', .distal = digits->at(1) == '1', .branch = digits->at(2) == '1'};
}

std::optional<int> parseTrifurcation(JsonObject& object) {
    const double diseased = object.number("trifurcation", 0, 4).value_or(0);
    if (diseased != std::round(diseased)) {
        object.refuse("trifurcation", "a whole number of segments");
    }
    return diseased == 0 ? std::nullopt : std::optional(static_cast<int>(diseased));
}

Lesion parseLesion(const nlohmann::json& document, const std::string& name) {
    JsonObject object(document, name);
    Lesion lesion{.segments = parseSegments(object, "segments"),
                  .trifurcation = parseTrifurcation(object),
                  .bifurcation = parseMedina(object),
                  .angleUnder70 = object.flag("angle_under_70") == true,
                  .aortoOstial = object.flag("aorto_ostial") == true,
                  .tortuous = object.flag("tortuous") == true,
                  .longerThan20mm = object.flag("long") == true,
                  .calcified = object.flag("calcified") == true,
                  .thrombus = object.flag("thrombus") == true};
    if (lesion.segments.empty()) {
        object.refuse("segments", "a list of at least one segment");
    }
    if (const auto* occlusion = object.find("occlusion")) {
        lesion.occlusion = parseOcclusion({*occlusion, "the occlusion of " + name}, lesion.segments);
    }
    object.refuseUnreadKeys();
    return lesion;
}

}  // namespace

Worksheet parseWorksheet(const nlohmann::json& document) {
    JsonObject object(document, "the worksheet");
    const auto dominance = object.word("dominance");
    if (dominance != "right" && dominance != "left") {
        object.refuse("dominance", "right or left");
    }
    Worksheet worksheet{.dominance = dominance == "left" ? Dominance::left : Dominance::right,
                        .diffuse = parseSegments(object, "diffuse")};
    for (const auto& lesion : object.list("lesions")) {
        worksheet.lesions.push_back(parseLesion(lesion, std::format("lesion {}", worksheet.lesions.size() + 1)));
    }
    object.refuseUnreadKeys();
    return worksheet;
}

}  // namespace cathlens
