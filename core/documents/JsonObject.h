#pragma once

#include <nlohmann/json.hpp>
#include <set>
#include <string>
#include <vector>

namespace cathlens {

/// Reads an object that a person wrote. A null counts as absent. Every method throws InputError naming the key.
class JsonObject {
public:
    JsonObject(const nlohmann::json& object, std::string name);

    /// Null when absent.
    const nlohmann::json* find(const std::string& key);
    std::optional<bool> flag(const std::string& key);
    std::optional<double> number(const std::string& key, double least, double most);
    std::optional<std::string> word(const std::string& key);
    std::vector<nlohmann::json> list(const std::string& key);

    /// Trimmed and in lower case, so that "12A " is "12a" and 6 is "6".
    static std::string wordOf(const nlohmann::json& value);

    /// Call last. A misspelt key would otherwise pass for an absent answer.
    void refuseUnreadKeys() const;
    [[noreturn]] void refuse(const std::string& key, const std::string& expected) const;

private:
    const nlohmann::json& object_;
    std::string name_;
    std::set<std::string> read_;
};

}  // namespace cathlens
