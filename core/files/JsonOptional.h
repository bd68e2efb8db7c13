#pragma once

#include <nlohmann/json.hpp>
#include <optional>

/// The library's own conversion covers writing an optional, but not reading one.
template <typename Value>
struct nlohmann::adl_serializer<std::optional<Value>> {
    // NOLINTBEGIN(readability-identifier-naming): the library calls these by name.
    static void to_json(json& document, const std::optional<Value>& value) { document = value ? json(*value) : json(); }
    static void from_json(const json& document, std::optional<Value>& value) {
        value = document.is_null() ? std::nullopt : std::optional(document.get<Value>());
    }
    // NOLINTEND(readability-identifier-naming)
};
