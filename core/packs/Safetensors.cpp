#include "packs/Safetensors.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <nlohmann/json.hpp>

#include "errors/InputError.h"
#include "language/Translation.h"

namespace cathlens {
namespace {

static_assert(std::endian::native == std::endian::little, "safetensors files are little-endian");

WeightArray parseTensor(const std::string& name, const nlohmann::json& entry, std::string_view data) {
    if (entry.at("dtype") != "F32") {
        throw InputError(translated("{} is of type {}, not F32", name, entry.at("dtype").dump()));
    }
    WeightArray array{.shape = entry.at("shape").get<std::vector<std::int64_t>>()};
    const auto [begin, end] = entry.at("data_offsets").get<std::pair<size_t, size_t>>();
    double bytes = sizeof(float);  // Not an integer, which a false shape could overflow.
    for (const std::int64_t extent : array.shape) {
        bytes *= static_cast<double>(extent);
    }
    if (begin >= end || end > data.size() || bytes != static_cast<double>(end - begin)) {
        throw InputError(translated("the shape of {} does not match its data", name));
    }
    array.values.resize((end - begin) / sizeof(float));
    std::memcpy(array.values.data(), &data[begin], end - begin);
    if (!std::ranges::all_of(array.values, [](float value) { return std::isfinite(value); })) {
        throw InputError(translated("{} holds a value that is not a number", name));
    }
    return array;
}

}  // namespace

Weights parseSafetensors(std::string_view bytes) {
    std::uint64_t headerSize = 0;
    std::memcpy(&headerSize, bytes.data(), std::min(sizeof headerSize, bytes.size()));
    if (bytes.size() < sizeof headerSize || headerSize > bytes.size() - sizeof headerSize) {
        throw InputError(translated("the weights are not a safetensors file, or are cut short"));
    }
    const std::string_view data = bytes.substr(sizeof headerSize + headerSize);
    try {
        Weights weights;
        const auto header = nlohmann::json::parse(bytes.substr(sizeof headerSize, headerSize));
        for (const auto& [name, entry] : header.items()) {
            if (name != "__metadata__" && !name.ends_with("num_batches_tracked")) {
                weights[name] = parseTensor(name, entry, data);
            }
        }
        return weights;
    } catch (const nlohmann::json::exception& error) {
        throw InputError(translated("the safetensors header is damaged ({})", error.what()));
    }
}

std::string serializeSafetensors(const Weights& weights) {
    nlohmann::json entries = nlohmann::json::object();
    std::string data;
    for (const auto& [name, array] : weights) {
        const size_t begin = data.size();
        data.append(reinterpret_cast<const char*>(array.values.data()), array.values.size() * sizeof(float));
        entries[name] = {{"dtype", "F32"}, {"shape", array.shape}, {"data_offsets", {begin, data.size()}}};
    }
    std::string header = entries.dump();
    header.resize((header.size() + 7) / 8 * 8, ' ');
    const std::uint64_t headerSize = header.size();
    return std::string(reinterpret_cast<const char*>(&headerSize), sizeof headerSize) + header + data;
}

}  // namespace cathlens
