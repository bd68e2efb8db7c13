#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace cathlens {

/// The whole file. Throws InputError when it cannot be read or is larger than `limitInMegabytes`.
std::string readFile(const std::filesystem::path& file, std::uintmax_t limitInMegabytes);

/// Replaces the file in one step, so that a kill never leaves half of it. Creates its folder.
void writeFile(const std::filesystem::path& file, std::string_view bytes);

/// Renames a file that cannot be read, so that a new one can take its place. Returns its new path.
std::filesystem::path setAside(const std::filesystem::path& damaged);

/// The ordinary file among the folders of `path`, as "disc.zip" is in "disc.zip/RUN1".
std::optional<std::filesystem::path> archiveHolding(const std::filesystem::path& path);

}  // namespace cathlens
