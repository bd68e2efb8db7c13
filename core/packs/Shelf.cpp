#include "packs/Shelf.h"

#include <algorithm>
#include <fstream>
#include <set>

#include "errors/InputError.h"
#include "files/Files.h"
#include "language/Translation.h"
#include "packs/SeenStudies.h"

namespace cathlens {
namespace {

namespace fs = std::filesystem;

/// Folder names, the latest choice first.
std::vector<std::string> choicesIn(const fs::path& library) {
    std::vector<std::string> names;
    std::ifstream file(library / "preferred.txt");
    for (std::string name; std::getline(file, name);) {
        names.push_back(name);
    }
    return names;
}

void saveChoices(std::string first, const std::string& without, const fs::path& library) {
    for (const std::string& earlier : choicesIn(library)) {
        first += earlier == without ? "" : earlier + "\n";
    }
    writeFile(library / "preferred.txt", first);
}

void requireInstalled(const std::string& name, const std::vector<fs::path>& libraries) {
    const Shelf shelf = readShelf(libraries);
    if (std::ranges::none_of(shelf.packs, [&](const Pack& pack) { return pack.folder.filename() == name; })) {
        throw InputError(translated("No installed pack is named \"{}\".", name));
    }
}

void requirePlainName(const std::string& name) {
    const bool plain = std::ranges::none_of(name, [](unsigned char byte) { return byte < ' ' || byte == '/'; });
    if (!plain || name.empty() || name.starts_with('.') || name.size() > 100) {
        throw InputError(
            translated("A pack's name needs 1 to 100 characters, with no slash, and no full stop at the start."));
    }
}

/// The manifest last.
std::vector<fs::path> filesOf(const Pack& pack) {
    std::vector<fs::path> files;
    std::ranges::transform(pack.checksums, std::back_inserter(files),
                           [](const auto& entry) { return fs::path(entry.first + ".safetensors").filename(); });
    for (int fold = 0; fold < std::ssize(pack.checksums); ++fold) {
        files.emplace_back(SeenStudies::fileName(fold));
    }
    files.insert(files.end(), {"README.md", "manifest.json"});
    std::erase_if(files, [&](const fs::path& file) { return !fs::exists(pack.folder / file); });
    return files;
}

}  // namespace

Shelf readShelf(const std::vector<fs::path>& libraries) {
    Shelf shelf;
    for (const fs::path& library : libraries) {
        std::error_code noSuchLibrary;
        for (const fs::path& folder : std::set<fs::path>(fs::directory_iterator(library, noSuchLibrary), {})) {
            try {
                if (fs::is_directory(folder) && !folder.filename().string().starts_with('.')) {
                    shelf.packs.push_back(readPack(folder));
                }
            } catch (const InputError& error) {
                shelf.unreadable[folder] = error.what();
            }
        }
    }
    shelf.choices = libraries.empty() ? std::vector<std::string>() : choicesIn(libraries.front());
    std::ranges::stable_sort(shelf.packs, {}, [&](const Pack& pack) {
        return std::pair(pack.manifest.trainedOn, std::ranges::find(shelf.choices, pack.folder.filename().string()));
    });
    return shelf;
}

bool mustBeChosen(const Architecture& architecture) {
    return std::holds_alternative<FilterArchitecture>(architecture) ||
           std::holds_alternative<SelectorArchitecture>(architecture);
}

bool isOnOffer(const Pack& pack, const Shelf& shelf) {
    return !mustBeChosen(pack.manifest.architecture) ||
           std::ranges::count(shelf.choices, pack.folder.filename().string()) > 0;
}

Pack findPack(const std::string& name, const std::vector<fs::path>& libraries) {
    for (const fs::path& library : libraries) {
        if (name.find('/') == std::string::npos && fs::is_directory(library / name)) {
            Pack installed = readPack(library / name);
            if (fs::exists(fs::path(name) / "manifest.json") && readPack(name).checksums != installed.checksums) {
                throw InputError(translated(
                    R"("{0}" is both an installed pack and a folder here with other weights. Write ./{0} or {1}.)",
                    name, installed.folder.string()));
            }
            return installed;
        }
    }
    if (!fs::is_directory(name)) {
        throw InputError(translated("There is no model pack named \"{}\".", name));
    }
    return readPack(name);
}

void preferPack(const std::string& name, const std::vector<fs::path>& libraries) {
    requireInstalled(name, libraries);
    saveChoices(name + "\n", name, libraries.front());
}

void stopPreferring(const std::string& name, const std::vector<fs::path>& libraries) {
    requireInstalled(name, libraries);
    saveChoices("", name, libraries.front());
}

void requireFreeName(const std::string& name, const fs::path& library) {
    requirePlainName(name);
    if (fs::exists(library / name)) {
        throw InputError(translated("A pack named \"{}\" is installed already. Remove it first.", name));
    }
}

Pack installPack(const std::string& name, const fs::path& library, const std::function<void(const fs::path&)>& write) {
    requireFreeName(name, library);
    const fs::path staging = library / (".installing " + name);
    fs::remove_all(staging);
    fs::create_directories(staging);
    try {
        write(staging);
        const Pack pack = readPack(staging);
        for (const auto& entry : pack.checksums) {
            readWeights(pack, entry.first);
        }
    } catch (...) {
        fs::remove_all(staging);
        throw;
    }
    fs::rename(staging, library / name);
    return readPack(library / name);
}

Pack addPack(const Pack& pack, const fs::path& library, const Progress& progress) {
    return installPack(pack.manifest.name, library, [&](const fs::path& folder) {
        for (const fs::path& file : filesOf(pack)) {
            progress.throwIfCancelled();
            fs::copy_file(pack.folder / file, folder / file);
        }
    });
}

std::optional<fs::path> removePack(const std::string& name, const fs::path& library) {
    requirePlainName(name);
    const fs::path folder = library / name;
    if (!fs::is_directory(folder)) {
        throw InputError(translated("You have installed no pack named \"{}\".", name));
    }
    saveChoices("", name, library);
    // A link's target is somebody's original.
    for (const Pack& pack : fs::is_symlink(folder) ? std::vector<Pack>() : readShelf({library}).packs) {
        for (const fs::path& file : pack.folder == folder ? filesOf(pack) : std::vector<fs::path>()) {
            fs::remove(folder / file);
        }
    }
    if (std::error_code holdsOtherFiles; fs::remove(folder, holdsOtherFiles)) {
        return std::nullopt;
    }
    fs::path aside = library / (".removed " + name);
    while (fs::exists(aside)) {
        aside += "+";
    }
    fs::rename(folder, aside);
    return aside;
}

}  // namespace cathlens
