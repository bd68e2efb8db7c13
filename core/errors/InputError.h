#pragma once

#include <filesystem>
#include <stdexcept>
#include <string>

namespace cathlens {

/// Something the user gave us cannot be used. The message is written for them and names the cause.
class InputError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;

    InputError(const std::filesystem::path& file, const std::string& cause)
        : std::runtime_error(file.string() + ": " + cause), causeStart_(file.string().size() + 2) {}

    /// The message without the file's name.
    [[nodiscard]] const char* cause() const noexcept { return what() + causeStart_; }

private:
    size_t causeStart_ = 0;
};

inline void refuseIf(bool condition, const char* advice) {
    if (condition) {
        throw InputError(advice);
    }
}

}  // namespace cathlens
