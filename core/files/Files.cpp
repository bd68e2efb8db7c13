#include "files/Files.h"

#include <fstream>

#include "errors/InputError.h"
#include "language/Translation.h"

namespace cathlens {

std::string readFile(const std::filesystem::path& file, std::uintmax_t limitInMegabytes) {
    std::error_code error;
    const std::uintmax_t size = std::filesystem::file_size(file, error);
    if (error) {
        throw InputError(file, error.message());
    }
    if (size > limitInMegabytes << 20U) {
        throw InputError(file, translated("larger than the limit of {} MB", limitInMegabytes));
    }
    std::string bytes(size, '\0');
    if (!std::ifstream(file, std::ios::binary).read(bytes.data(), static_cast<std::streamsize>(size))) {
        throw InputError(file, translated("cannot be read; check its permissions"));
    }
    return bytes;
}

void writeFile(const std::filesystem::path& file, std::string_view bytes) {
    std::filesystem::create_directories(std::filesystem::absolute(file).parent_path());
    const auto partial = std::filesystem::path(file) += ".partial";
    if (!(std::ofstream(partial, std::ios::binary) << bytes << std::flush)) {
        throw InputError(file, translated("cannot be written; check the folder's permissions and free space"));
    }
    std::filesystem::rename(partial, file);
}

std::filesystem::path setAside(const std::filesystem::path& damaged) {
    auto kept = std::filesystem::path(damaged) += ".damaged";
    while (std::filesystem::exists(kept)) {
        kept += "+";
    }
    std::filesystem::rename(damaged, kept);
    return kept;
}

std::optional<std::filesystem::path> archiveHolding(const std::filesystem::path& path) {
    std::error_code error;
    std::filesystem::path above = path;
    while (!std::filesystem::exists(above, error) && error == std::errc() && above.has_relative_path()) {
        above = above.parent_path();
    }
    return above != path && std::filesystem::is_regular_file(above, error) ? std::optional(above) : std::nullopt;
}

}  // namespace cathlens
