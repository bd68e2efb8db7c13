#pragma once

#include <nlohmann/json.hpp>

#include "errors/InputError.h"
#include "files/Files.h"
#include "language/Translation.h"

namespace cathlens {

/// Returns `convert(document)`. Whatever is wrong with the syntax or the content becomes an error that names the file.
template <typename Convert>
auto readJsonFile(const std::filesystem::path& file, std::uintmax_t limitInMegabytes, Convert convert) {
    const std::string text = readFile(file, limitInMegabytes);
    const auto refuseDeepNesting = [](int depth, auto /*event*/, auto& /*value*/) {
        return depth <= 64 ? true : throw InputError(translated("nested more than 64 deep"));
    };
    try {
        return convert(nlohmann::json::parse(text, refuseDeepNesting));
    } catch (const nlohmann::json::exception& error) {
        const std::string message = error.what();
        throw InputError(file, message.substr(message.find("] ") + 2));  // Drops "[json.exception...] ".
    } catch (const InputError& error) {
        throw InputError(file, error.what());
    }
}

}  // namespace cathlens
