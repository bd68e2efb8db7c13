#pragma once

#include <filesystem>
#include <vector>

namespace cathlens {

std::filesystem::path decoderProgram();
std::filesystem::path dicomProgram();
std::filesystem::path archiveFile();
std::filesystem::path preferencesFile();
std::filesystem::path pacsFile();
/// For the studies that come from a PACS.
std::filesystem::path retrievedFolder();
/// In the cache, since its studies can be simulated again.
std::filesystem::path demonstrationFolder();
/// How each pack's faster precisions compared with fp32 on this computer.
std::filesystem::path trialsFolder();
std::filesystem::path translationsFolder();
/// What unfinished `analyze` commands have found so far.
std::filesystem::path journalsFolder();

/// The user's folder of packs, then the shipped one.
std::vector<std::filesystem::path> packLibraries();

}  // namespace cathlens
