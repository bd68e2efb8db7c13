#pragma once

#include <filesystem>
#include <string_view>

namespace cathlens {

/// A file in the temporary folder that has no name there, so that not even a crash leaves a patient's data behind.
class TemporaryFile {
public:
    TemporaryFile();
    ~TemporaryFile();
    TemporaryFile(const TemporaryFile&) = delete;
    TemporaryFile& operator=(const TemporaryFile&) = delete;

    /// Valid in this process only.
    [[nodiscard]] std::filesystem::path path() const;
    /// Throws InputError when the disk is full.
    void append(std::string_view bytes) const;

private:
    int descriptor_;
};

}  // namespace cathlens
