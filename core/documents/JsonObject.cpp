#include "documents/JsonObject.h"

#include <QString>
#include <format>

#include "errors/InputError.h"

namespace cathlens {

JsonObject::JsonObject(const nlohmann::json& object, std::string name) : object_(object), name_(std::move(name)) {
    if (!object.is_object()) {
        throw InputError(std::format("{} must be a JSON object, in braces", name_));
    }
}

const nlohmann::json* JsonObject::find(const std::string& key) {
    read_.insert(key);
    const auto found = object_.find(key);
    return found == object_.end() || found->is_null() ? nullptr : &*found;
}

std::optional<bool> JsonObject::flag(const std::string& key) {
    const auto answer = word(key);
    if (!answer) {
        return std::nullopt;
    }
    if (answer == "true" || answer == "yes" || answer == "1") {
        return true;
    }
    if (answer != "false" && answer != "no" && answer != "0") {
        refuse(key, "true or false");
    }
    return false;
}

std::optional<double> JsonObject::number(const std::string& key, double least, double most) {
    const auto text = word(key);
    if (!text) {
        return std::nullopt;
    }
    bool isNumber = false;
    const double value = QString::fromStdString(*text).toDouble(&isNumber);
    const bool inRange = value >= least && value <= most;
    if (!isNumber || !inRange) {
        refuse(key, std::format("a number from {} to {}", least, most));
    }
    return value;
}

std::optional<std::string> JsonObject::word(const std::string& key) {
    const auto* value = find(key);
    return value ? std::optional(wordOf(*value)) : std::nullopt;
}

std::vector<nlohmann::json> JsonObject::list(const std::string& key) {
    const auto* value = find(key);
    if (value && !value->is_array()) {
        refuse(key, "a list, in square brackets");
    }
    return value ? value->get<std::vector<nlohmann::json>>() : std::vector<nlohmann::json>{};
}

std::string JsonObject::wordOf(const nlohmann::json& value) {
    if (value.is_number()) {
        return std::format("{}", value.get<double>());
    }
    return QString::fromStdString(value.is_string() ? value.get<std::string>() : value.dump())
        .trimmed()
        .toLower()
        .toStdString();
}

void JsonObject::refuseUnreadKeys() const {
    for (const auto& entry : object_.items()) {
        if (!read_.contains(entry.key())) {
            throw InputError(std::format("{} has the unknown key \"{}\"; its keys are {}", name_, entry.key(),
                                         nlohmann::json(read_).dump()));
        }
    }
}

void JsonObject::refuse(const std::string& key, const std::string& expected) const {
    throw InputError(std::format("\"{}\" of {} is {:.60}; it must be {}", key, name_,
                                 object_.contains(key) ? object_.at(key).dump() : "missing", expected));
}

}  // namespace cathlens
