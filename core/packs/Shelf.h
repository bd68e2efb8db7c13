#pragma once

#include <functional>
#include <map>

#include "jobs/Progress.h"
#include "packs/Pack.h"

// A library is a folder of packs. The user's comes first in every list of them, and is the only one ever changed.
namespace cathlens {

struct Shelf {
    /// In order of preference: trained on patients first, then the user's choices, then by library and name.
    std::vector<Pack> packs;
    /// By folder, what is wrong with each manifest that could not be read.
    std::map<std::filesystem::path, std::string> unreadable;
    /// The folder names of the packs that the user chose, the latest first.
    std::vector<std::string> choices;
};

Shelf readShelf(const std::vector<std::filesystem::path>& libraries);

/// A filter or a selector takes a step from the anatomy pack, so installing it is not enough.
bool mustBeChosen(const Architecture& architecture);
/// Unless it must be chosen and was not.
bool isOnOffer(const Pack& pack, const Shelf& shelf);

/// By its folder's name in a library, or by its path. Throws InputError.
Pack findPack(const std::string& name, const std::vector<std::filesystem::path>& libraries);

/// Puts it before the other packs that were trained on the same kind of study.
void preferPack(const std::string& name, const std::vector<std::filesystem::path>& libraries);
void stopPreferring(const std::string& name, const std::vector<std::filesystem::path>& libraries);

/// Throws InputError when the name is taken, or would not make a plain folder.
void requireFreeName(const std::string& name, const std::filesystem::path& library);

/// Has `write` fill a hidden folder, which becomes the pack only if that succeeds and its checksums hold.
Pack installPack(const std::string& name, const std::filesystem::path& library,
                 const std::function<void(const std::filesystem::path&)>& write);

/// Copies it into the library, without its training checkpoints.
Pack addPack(const Pack& pack, const std::filesystem::path& library, const Progress& progress = {});

/// Deletes the pack's own files. Any others, or all of a pack that cannot be read, go to a hidden folder that it
/// returns.
std::optional<std::filesystem::path> removePack(const std::string& name, const std::filesystem::path& library);

}  // namespace cathlens
