#pragma once

#include <filesystem>

#include "statistics/ScoreTable.h"

namespace cathlens {

/// Reads a row per study with a column per reader, or a row per reading with study, reader and score columns.
/// A .json file is CardioSyntax's. Throws InputError naming the line and the value at fault.
ScoreTable readScoreFile(const std::filesystem::path& file, size_t fewestReaders = 2);

}  // namespace cathlens
