#include "documents/WorksheetJson.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <format>

#include "documents/JsonObject.h"

namespace cathlens {
namespace {

constexpr std::array<std::string_view, 4> sideBranchAnswers{"none", "small", "large", "both"};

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
    const auto* answer = std::ranges::find(sideBranchAnswers, object.word("side_branch").value_or("none"));
    if (answer == sideBranchAnswers.end()) {
        object.refuse("side_branch", "none, small, large or both");
    }
    return static_cast<SideBranch>(answer - sideBranchAnswers.begin());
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
                  .thrombus = object.flag("thrombus") == true,
                  .treated = object.flag("treated") == true};
    if (lesion.segments.empty()) {
        object.refuse("segments", "a list of at least one segment");
    }
    if (const auto* occlusion = object.find("occlusion")) {
        lesion.occlusion = parseOcclusion({*occlusion, "the occlusion of " + name}, lesion.segments);
    }
    if (const auto* pin = object.find("pin")) {
        lesion.pin = parsePin(*pin, "the pin of " + name);
    }
    object.refuseUnreadKeys();
    return lesion;
}

void addFlags(nlohmann::ordered_json& object, std::initializer_list<std::pair<const char*, bool>> flags) {
    for (const auto& [key, yes] : flags) {
        if (yes) {
            object[key] = true;
        }
    }
}

nlohmann::ordered_json toJson(const Occlusion& occlusion) {
    nlohmann::ordered_json object{{"starts_in", numberOf(occlusion.startsIn)},
                                  {"side_branch", sideBranchAnswers.at(static_cast<size_t>(occlusion.sideBranch))}};
    addFlags(object, {{"old_or_unknown_age", occlusion.oldOrUnknownAge},
                      {"blunt_stump", occlusion.bluntStump},
                      {"bridging", occlusion.bridging}});
    if (occlusion.firstFilling || occlusion.nothingFills) {
        object["first_filling"] = occlusion.firstFilling ? numberOf(*occlusion.firstFilling) : "none";
    }
    return object;
}

nlohmann::ordered_json toJson(const Lesion& lesion) {
    nlohmann::ordered_json object{{"segments", numbersOf(lesion.segments)}};
    if (lesion.occlusion) {
        object["occlusion"] = toJson(*lesion.occlusion);
    }
    if (lesion.trifurcation) {
        object["trifurcation"] = *lesion.trifurcation;
    }
    if (const auto& medina = lesion.bifurcation) {
        object["medina"] = medina->text("");
    }
    addFlags(object, {{"angle_under_70", lesion.angleUnder70},
                      {"aorto_ostial", lesion.aortoOstial},
                      {"tortuous", lesion.tortuous},
                      {"long", lesion.longerThan20mm},
                      {"calcified", lesion.calcified},
                      {"thrombus", lesion.thrombus},
                      {"treated", lesion.treated}});
    if (const auto& pin = lesion.pin) {
        object["pin"] = cathlens::toJson(*pin);
    }
    return object;
}

}  // namespace

Pin parsePin(const nlohmann::json& document, const std::string& name) {
    JsonObject object(document, name);
    const auto* run = object.find("run");
    if (!run || !run->is_string()) {
        object.refuse("run", "the name that CathLens gave the run");
    }
    Pin pin{run->get<std::string>(), static_cast<int>(object.number("frame", 1, 1e6).value_or(1)) - 1,
            object.number("x", 0, 1e6).value_or(0), object.number("y", 0, 1e6).value_or(0)};
    object.refuseUnreadKeys();
    return pin;
}

nlohmann::ordered_json toJson(const Pin& pin) {
    return {{"run", pin.run}, {"frame", pin.frame + 1}, {"x", pin.x}, {"y", pin.y}};
}

nlohmann::ordered_json toJson(const Worksheet& worksheet) {
    auto lesions = nlohmann::ordered_json::array();
    for (const Lesion& lesion : worksheet.lesions) {
        lesions.push_back(toJson(lesion));
    }
    return {
        {"dominance", nameOf(worksheet.dominance)}, {"diffuse", numbersOf(worksheet.diffuse)}, {"lesions", lesions}};
}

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
