#pragma once

#include "jobs/Progress.h"
#include "packs/Pack.h"

namespace cathlens {

/// Somebody else's regressor checkpoints, which become a pack when the user asks.
struct PublishedPack {
    struct File {
        Side side;
        /// From `address`.
        std::string path;
        std::string sha256;
    };

    Manifest card;
    std::string description;
    std::string address;
    int megabytes = 0;
    /// Each side's in the order of its folds.
    std::vector<File> files;
};

/// From each library's catalogue.json; the first of a name hides the others. Throws InputError.
std::vector<PublishedPack> readCatalogue(const std::vector<std::filesystem::path>& libraries);

/// Downloads and imports it. After a failure or a cancellation, another call carries on where this one stopped.
Pack installPublished(const PublishedPack& published, const std::filesystem::path& library, const Progress& progress);

}  // namespace cathlens
