#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <vector>

// NOLINTBEGIN(readability-identifier-naming): libzip's own names.
struct zip;
struct zip_source;
// NOLINTEND(readability-identifier-naming)

namespace cathlens {

/// Reads a ZIP archive. Every method throws InputError with the bare reason.
class ZipFile {
public:
    /// `bytes` must outlive it.
    explicit ZipFile(std::string_view bytes);
    static ZipFile onDisk(const std::filesystem::path& file);

    [[nodiscard]] std::vector<std::string> names() const;
    [[nodiscard]] std::string read(const std::string& name, std::uint64_t limitInMegabytes) const;
    /// Of all its files, as it claims. Reading never gives more.
    [[nodiscard]] double unpackedBytes() const;
    /// Gives `take` the file piece by piece.
    void stream(const std::string& name, const std::function<void(std::string_view)>& take) const;

private:
    explicit ZipFile(zip_source* source);

    std::unique_ptr<zip, void (*)(zip*)> archive_;
};

}  // namespace cathlens
