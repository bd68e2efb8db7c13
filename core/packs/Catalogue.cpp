#include "packs/Catalogue.h"

#include <format>

#include "files/JsonFile.h"
#include "language/Translation.h"
#include "packs/CheckpointImport.h"
#include "packs/Download.h"
#include "packs/Shelf.h"

namespace cathlens {
namespace {

namespace fs = std::filesystem;

PublishedPack parseEntry(const nlohmann::json& entry) {
    PublishedPack published{.card = {.name = entry.at("name"),
                                     .architecture = RegressorArchitecture(),
                                     .trainedOn = parseTrainedOn(entry.at("trained_on")),
                                     .trainingData = entry.at("training_data"),
                                     .licence = entry.at("licence"),
                                     .accuracy = entry.at("accuracy")},
                            .description = entry.at("description"),
                            .address = entry.at("address"),
                            .megabytes = entry.at("megabytes")};
    for (const Side side : {Side::left, Side::right}) {
        for (const auto& file : entry.at(nameOf(side))) {
            published.files.push_back({side, file.at("path"), file.at("sha256")});
        }
    }
    return published;
}

}  // namespace

std::vector<PublishedPack> readCatalogue(const std::vector<fs::path>& libraries) {
    std::vector<PublishedPack> catalogue;
    const auto addEntries = [&](const nlohmann::json& document) {
        for (const auto& entry : document.at("packs")) {
            const PublishedPack published = parseEntry(entry);
            if (std::ranges::none_of(catalogue,
                                     [&](const auto& other) { return other.card.name == published.card.name; })) {
                catalogue.push_back(published);
            }
        }
    };
    for (const fs::path& library : libraries) {
        if (fs::exists(library / "catalogue.json")) {
            readJsonFile(library / "catalogue.json", 1, addEntries);
        }
    }
    return catalogue;
}

Pack installPublished(const PublishedPack& published, const fs::path& library, const Progress& progress) {
    requireFreeName(published.card.name, library);
    const fs::path downloads = library / (".downloading " + published.card.name);
    RegressorCheckpoints checkpoints;
    for (size_t index = 0; index < published.files.size(); ++index) {
        const auto& [side, path, checksum] = published.files[index];
        const fs::path file = downloads / std::format("{}.pt", index);
        download(published.address + path, checksum, file, [&](double share) {
            const double done = (static_cast<double>(index) + share) / static_cast<double>(published.files.size());
            progress.report({translated("Downloading, MB"),
                             std::min(published.megabytes - 1, static_cast<int>(done * published.megabytes)),
                             published.megabytes});
        });
        (side == Side::left ? checkpoints.left : checkpoints.right).push_back(file);
    }
    Pack pack = importCheckpoints(checkpoints, published.card, library, progress);
    fs::remove_all(downloads);
    return pack;
}

}  // namespace cathlens
