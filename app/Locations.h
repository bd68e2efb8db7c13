#pragma once

#include <filesystem>
#include <vector>

namespace cathlens {

std::filesystem::path decoderProgram();
std::filesystem::path archiveFile();

/// The user's folder of packs, then the shipped one.
std::vector<std::filesystem::path> packLibraries();

}  // namespace cathlens
