#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>

namespace cathlens {

/// Fetches an HTTP or HTTPS address into `file`, carrying on from what that holds, and checks its SHA-256. `onProgress`
/// gets the share that is done, and may throw to stop. Throws InputError; a file with the wrong checksum is deleted.
void download(const std::string& url, const std::string& checksum, const std::filesystem::path& file,
              const std::function<void(double)>& onProgress);

}  // namespace cathlens
