#include "packs/CheckpointImport.h"

#include <format>
#include <regex>
#include <set>

#include "errors/InputError.h"
#include "language/Translation.h"
#include "networks/RegressorModel.h"
#include "packs/Shelf.h"
#include "packs/TorchFile.h"

namespace cathlens {
namespace {

namespace fs = std::filesystem;

constexpr size_t mostFolds = 10;

constexpr std::string_view aboutMvl =
    "In the SynSeq paper, MVL had R² 0.07 and scored 8.3 points too low, which favours PCI.";

Side sideNamedBy(const fs::path& file) {
    for (const std::string& name : {file.filename().string(), fs::absolute(file).parent_path().filename().string()}) {
        const auto mentions = [&](const char* words) {
            return std::regex_search(name, std::regex(words, std::regex::icase));
        };
        if (const bool left = mentions("(^|[^a-z])(left|lca)"); left != mentions("(^|[^a-z])(right|rca)")) {
            return left ? Side::left : Side::right;
        }
    }
    throw InputError(file, translated(R"(its side is unclear; put "left" or "right" in its name, or its folder's)"));
}

RegressorArchitecture architectureOf(const Weights& weights) {
    const auto stem = weights.find("model.stem.0.weight");
    const auto shape = stem == weights.end() ? std::vector<std::int64_t>() : stem->second.shape;
    if (shape.size() != 5 || shape[0] < 1 || shape[0] > 128 || (shape[1] != 1 && shape[1] != 3)) {
        throw InputError(translated("is neither SynSeq nor MVL: it has no such model.stem.0.weight"));
    }
    RegressorArchitecture architecture{.width = static_cast<int>(shape[0])};
    if (shape[1] == 3) {
        architecture.normaliseAsImageNet();
        architecture.logarithmic = true;
        architecture.diseaseHead = false;
    }
    return architecture;
}

/// The first file sets `architecture`, which the others must fit.
Weights readNetwork(const fs::path& file, std::optional<RegressorArchitecture>& architecture) {
    Weights weights = readTorchFile(file);
    // The pretraining head, and a loss's class weights.
    std::erase_if(weights, [](const auto& entry) {
        return entry.first.starts_with("model.fc.") || entry.first.starts_with("loss");
    });
    try {
        architecture = architecture ? architecture : architectureOf(weights);
        const RegressorModel fits(*architecture, [&](int /*fold*/) { return weights; }, Device::cpu);
    } catch (const InputError& error) {
        throw InputError(file, error.what());
    }
    return weights;
}

}  // namespace

RegressorCheckpoints findCheckpoints(const std::vector<fs::path>& paths) {
    std::set<fs::path> files;
    for (const fs::path& path : paths) {
        if (!fs::is_directory(path)) {
            files.insert(path);
            continue;
        }
        for (const fs::path& file : fs::recursive_directory_iterator(path)) {
            if (std::set<fs::path>{".pt", ".pth", ".ckpt"}.contains(file.extension())) {
                files.insert(file);
            }
        }
    }
    RegressorCheckpoints checkpoints;
    for (const fs::path& file : files) {
        (sideNamedBy(file) == Side::left ? checkpoints.left : checkpoints.right).push_back(file);
    }
    return checkpoints;
}

Pack importCheckpoints(const RegressorCheckpoints& checkpoints, Manifest card, const fs::path& library,
                       const Progress& progress) {
    const size_t folds = checkpoints.left.size();
    if (folds == 0 || folds > mostFolds || checkpoints.right.size() != folds) {
        throw InputError(
            translated("There are {} left and {} right checkpoints (.pt, .pth or .ckpt). A pack needs one "
                       "of each for every fold, up to {}.",
                       folds, checkpoints.right.size(), mostFolds));
    }
    return installPack(card.name, library, [&](const fs::path& folder) {
        std::optional<RegressorArchitecture> found;
        std::map<std::string, Weights> parts;
        for (size_t fold = 0; fold < folds; ++fold) {
            progress.report({translated("Importing"), static_cast<int>(fold), static_cast<int>(folds)});
            parts[partOf(nameOf(Side::left), static_cast<int>(fold))] = readNetwork(checkpoints.left[fold], found);
            parts[partOf(nameOf(Side::right), static_cast<int>(fold))] = readNetwork(checkpoints.right[fold], found);
        }
        RegressorArchitecture architecture = found.value_or(RegressorArchitecture());
        architecture.folds = static_cast<int>(folds);
        card.architecture = architecture;
        card.accuracy = architecture.logarithmic ? std::format("MVL baseline. {} {}", card.accuracy, aboutMvl)
                                                 : "SynSeq. " + card.accuracy;
        writePack(folder, card, parts);
    });
}

Manifest cardOfImport(const std::string& name, TrainedOn trainedOn) {
    return {.name = name,
            .trainedOn = trainedOn,
            .trainingData = "Not known: imported from PyTorch checkpoints",
            .licence = "Not known",
            .accuracy = "The accuracy of these imported weights is not known."};
}

}  // namespace cathlens
