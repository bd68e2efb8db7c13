#include "packs/Card.h"

#include <algorithm>
#include <format>

#include "language/Translation.h"

namespace cathlens {

std::vector<std::string> cardOf(const Manifest& manifest) {
    return {manifest.accuracy, translated("Training: {}", manifest.trainingData),
            translated("Licence: {}", manifest.licence)};
}

std::vector<std::string> cardOf(const PublishedPack& published) {
    std::vector<std::string> lines = cardOf(published.card);
    lines.insert(lines.begin(), published.description);
    lines.push_back(translated("{} MB from {}", published.megabytes, published.address));
    return lines;
}

bool isFirstChoice(const Pack& pack, const Shelf& shelf) {
    const auto first = std::ranges::find_if(shelf.packs, [&](const Pack& other) {
        return other.manifest.architecture.index() == pack.manifest.architecture.index() &&
               other.manifest.trainedOn == pack.manifest.trainedOn && isOnOffer(other, shelf);
    });
    return first != shelf.packs.end() && first->folder == pack.folder;
}

std::string useOf(const Pack& pack, const Shelf& shelf) {
    return std::format(
        "{}, {}{}", translated(taskOf(pack.manifest.architecture)),
        isFirstChoice(pack, shelf) ? translated("in use") : translated("not in use"),
        pack.manifest.trainedOn == TrainedOn::patients ? "" : translated(", for simulated studies only"));
}

std::vector<PublishedPack> notInstalled(std::vector<PublishedPack> catalogue, const Shelf& shelf) {
    std::erase_if(catalogue, [&](const PublishedPack& published) {
        return std::ranges::any_of(shelf.packs,
                                   [&](const Pack& pack) { return pack.manifest.name == published.card.name; });
    });
    return catalogue;
}

}  // namespace cathlens
