#pragma once

#include "packs/Catalogue.h"
#include "packs/Shelf.h"

// What the window and the command line say about a pack.
namespace cathlens {

/// A sentence or two on each line.
std::vector<std::string> cardOf(const Manifest& manifest);
std::vector<std::string> cardOf(const PublishedPack& published);

/// Whether no pack of its task, trained on the same kind of study, comes before it.
bool isFirstChoice(const Pack& pack, const Shelf& shelf);

/// Such as "regressor, in use, for simulated studies only".
std::string useOf(const Pack& pack, const Shelf& shelf);

std::vector<PublishedPack> notInstalled(std::vector<PublishedPack> catalogue, const Shelf& shelf);

}  // namespace cathlens
