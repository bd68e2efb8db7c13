#include "files/TemporaryFile.h"

#include <unistd.h>

#include <cstdlib>
#include <utility>

#include "errors/InputError.h"
#include "language/Translation.h"

namespace cathlens {
namespace {

int openNameless() {
    std::string name = std::filesystem::temp_directory_path() / "cathlens-XXXXXX";
    const int descriptor = mkstemp(name.data());
    if (descriptor < 0) {
        throw InputError(translated("it cannot be unpacked, because the temporary folder cannot be written to"));
    }
    unlink(name.c_str());
    return descriptor;
}

}  // namespace

TemporaryFile::TemporaryFile() : descriptor_(openNameless()) {}

TemporaryFile::~TemporaryFile() {
    close(descriptor_);
}

std::filesystem::path TemporaryFile::path() const {
    return "/proc/self/fd/" + std::to_string(descriptor_);
}

void TemporaryFile::append(std::string_view bytes) const {
    if (std::cmp_not_equal(write(descriptor_, bytes.data(), bytes.size()), bytes.size())) {
        throw InputError(translated("it cannot be unpacked, because the temporary folder is full"));
    }
}

}  // namespace cathlens
