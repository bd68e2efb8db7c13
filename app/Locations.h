#pragma once

#include <filesystem>
#include <vector>

namespace cathlens {

std::filesystem::path decoderProgram();
std::filesystem::path archiveFile();
std::filesystem::path preferencesFile();
/// In the cache, since its studies can be simulated again.
std::filesystem::path demonstrationFolder();

/// The user's folder of packs, then the shipped one.
std::vector<std::filesystem::path> packLibraries();

}  // namespace cathlens
