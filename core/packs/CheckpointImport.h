#pragma once

#include "jobs/Progress.h"
#include "packs/Pack.h"

namespace cathlens {

/// PyTorch files of SynSeq or MVL, one for each fold.
struct RegressorCheckpoints {
    std::vector<std::filesystem::path> left;
    std::vector<std::filesystem::path> right;
};

/// Sorts files, and those in folders, by "left" or "right" in their names or else their folders'. Throws InputError.
RegressorCheckpoints findCheckpoints(const std::vector<std::filesystem::path>& paths);

/// Installs them under `card`, whose architecture it fills in. A grey stem means SynSeq, and a colour one MVL, with its
/// normalisation and logarithmic scores. Throws InputError.
Pack importCheckpoints(const RegressorCheckpoints& checkpoints, Manifest card, const std::filesystem::path& library,
                       const Progress& progress);

/// For checkpoints that the user brings, of which only they know what they were trained on.
Manifest cardOfImport(const std::string& name, TrainedOn trainedOn);

}  // namespace cathlens
