#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

struct zip;  // NOLINT(readability-identifier-naming): libzip's own name.

namespace cathlens {

/// A ZIP archive in memory. Every method throws InputError with the bare reason.
class ZipFile {
public:
    /// `bytes` must outlive it.
    explicit ZipFile(std::string_view bytes);

    [[nodiscard]] std::vector<std::string> names() const;
    [[nodiscard]] std::string read(const std::string& name, std::uint64_t limitInMegabytes) const;

private:
    std::unique_ptr<zip, void (*)(zip*)> archive_;
};

}  // namespace cathlens
