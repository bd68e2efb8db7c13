#include "Locations.h"

#include <ranges>
#include "commands/Commands.h"
#include "commands/Terminal.h"
#include "errors/InputError.h"
#include "packs/Card.h"
#include "packs/Catalogue.h"
#include "packs/CheckpointImport.h"
#include "packs/Shelf.h"

namespace cathlens {
namespace {

Json toJson(const Manifest& card) {
    return {{"name", card.name},
            {"task", taskOf(card.architecture)},
            {"trained_on", nameOf(card.trainedOn)},
            {"training_data", card.trainingData},
            {"licence", card.licence},
            {"accuracy", card.accuracy}};
}

void printCard(const std::string& heading, const std::vector<std::string>& lines) {
    printLine(heading);
    for (const std::string& line : lines) {
        printLine("  " + line);
    }
    printLine("");
}

void printInstalled(const Pack& pack, bool json) {
    if (json) {
        printJson({{"pack", pack.folder.string()}, {"card", toJson(pack.manifest)}});
    } else {
        printCard(std::format("Installed {}: {}", pack.manifest.name, useOf(pack, readShelf(packLibraries()))),
                  cardOf(pack.manifest));
    }
}

}  // namespace

void runCommand(const ListModelsOptions& options) {
    const Shelf shelf = readShelf(packLibraries());
    const std::vector<PublishedPack> offers = notInstalled(readCatalogue(packLibraries()), shelf);
    if (options.json) {
        Json document{{"installed", Json::array()}, {"published", Json::array()}, {"unreadable", Json::array()}};
        for (const std::string& complaint : std::views::values(shelf.unreadable)) {
            document["unreadable"].push_back(complaint);
        }
        for (const Pack& pack : shelf.packs) {
            document["installed"]
                .emplace_back(toJson(pack.manifest))
                .update({{"folder", pack.folder.string()}, {"in_use", isFirstChoice(pack, shelf)}});
        }
        for (const PublishedPack& offer : offers) {
            document["published"]
                .emplace_back(toJson(offer.card))
                .update({{"address", offer.address}, {"megabytes", offer.megabytes}});
        }
        printJson(document);
        return;
    }
    for (const Pack& pack : shelf.packs) {
        printCard(std::format("{}: {}", pack.folder.filename().string(), useOf(pack, shelf)), cardOf(pack.manifest));
    }
    for (const PublishedPack& offer : offers) {
        printCard(std::format("{0}: not installed; \"cathlens models install {0}\" downloads it", offer.card.name),
                  cardOf(offer));
    }
    for (const std::string& complaint : std::views::values(shelf.unreadable)) {
        printLine("Cannot be read: " + complaint);
    }
}

void runCommand(const ChangeModelOptions& options) {
    const Paths libraries = packLibraries();
    switch (options.change) {
        case ModelChange::add:
            printInstalled(addPack(readPack(options.pack), libraries.front()), options.json);
            return;
        case ModelChange::install:
            for (const PublishedPack& published : readCatalogue(libraries)) {
                if (published.card.name == options.pack) {
                    const Pack pack = installPublished(published, libraries.front(), terminalProgress());
                    printInstalled(pack, options.json);
                    return;
                }
            }
            throw InputError(std::format("No published pack is named \"{}\".", options.pack));
        case ModelChange::use:
            preferPack(options.pack, libraries);
            break;
        case ModelChange::stop:
            stopPreferring(options.pack, libraries);
            break;
        case ModelChange::remove:
            if (const auto aside = removePack(options.pack, libraries.front())) {
                printNotice("The other files of its folder are now in " + aside->string());
            }
            break;
    }
    runCommand(ListModelsOptions{options.json});
}

void runCommand(const ImportModelOptions& options) {
    const Pack pack = importCheckpoints(findCheckpoints(options.paths), cardOfImport(options.name, options.trainedOn),
                                        packLibraries().front(), terminalProgress());
    printInstalled(pack, options.json);
}

}  // namespace cathlens
