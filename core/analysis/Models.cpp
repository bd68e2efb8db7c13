#include "analysis/Models.h"

#include <malloc.h>

#include <algorithm>
#include <ranges>

#include "errors/InputError.h"
#include "files/Files.h"
#include "language/Translation.h"
#include "packs/Checksum.h"
#include "packs/Shelf.h"

namespace cathlens {
namespace {

AnatomyModel load(const Pack& pack, const AnatomyArchitecture& architecture, Arithmetic arithmetic,
                  const Progress& /*progress*/) {
    return {architecture, readWeights(pack, "network"),
            architecture.stripWidth > 0 ? readWeights(pack, "strips") : Weights(), arithmetic};
}

Regressor load(const Pack& pack, const RegressorArchitecture& architecture, Arithmetic arithmetic,
               const Progress& progress) {
    const auto side = [&](Side artery) {
        const auto weightsOfFold = [&](int fold) {
            progress.throwIfCancelled();
            malloc_trim(0);  // The heap would keep the three passing copies of each fold's weights.
            return readWeights(pack, partOf(nameOf(artery), fold));
        };
        return RegressorModel(architecture, weightsOfFold, arithmetic);
    };
    Regressor regressor{side(Side::left), side(Side::right)};
    malloc_trim(0);
    return regressor;
}

template <typename Architecture>
ClassifierModel<Architecture> load(const Pack& pack, const Architecture& /*architecture*/, Arithmetic arithmetic,
                                   const Progress& /*progress*/) {
    return loadClassifier<Architecture>(pack, arithmetic);
}

std::string_view nounFor(const Architecture& architecture) {
    return std::holds_alternative<TreatmentArchitecture>(architecture) ? translatable("treatment classifier")
                                                                       : taskOf(architecture);
}

std::string complaintsOf(const Shelf& shelf) {
    std::string complaints;
    for (const std::string& complaint : std::views::values(shelf.unreadable)) {
        complaints += translated(" A pack could not be read: {}.", complaint);
    }
    return complaints;
}

/// The packs that were asked for, then the installed ones.
Shelf shelfFor(const ModelRequest& request) {
    Shelf shelf = readShelf(request.libraries);
    std::erase_if(shelf.packs, [&](const Pack& pack) { return !isOnOffer(pack, shelf); });
    if (request.forSimulatedStudies) {
        std::ranges::stable_partition(
            shelf.packs, [](const Pack& pack) { return pack.manifest.trainedOn == TrainedOn::simulation; });
    }
    for (const std::string& name : request.packs | std::views::reverse) {
        shelf.packs.insert(shelf.packs.begin(), findPack(name, request.libraries));
    }
    return shelf;
}

template <typename Model, typename Network>
Slot<Model> fillSlot(const Shelf& shelf, const ModelRequest& request, const std::function<void()>& beforeLoading = {}) {
    for (size_t index = 0; index < shelf.packs.size(); ++index) {
        const Pack& pack = shelf.packs[index];
        const auto* architecture = std::get_if<Network>(&pack.manifest.architecture);
        if (!architecture) {
            continue;
        }
        const bool askedFor = index < request.packs.size();
        if (!askedFor && !request.forSimulatedStudies && pack.manifest.trainedOn != TrainedOn::patients) {
            return Unavailable{
                translated(R"(No {} trained on patients is installed; "{}" runs only on simulated studies.{})",
                           translated(nounFor(Network{})), pack.manifest.name, complaintsOf(shelf)),
                true};
        }
        if (beforeLoading) {
            beforeLoading();
        }
        try {
            const auto asked = request.precisions.find(taskOf(Network{}));
            const Arithmetic arithmetic(request.device.value_or(bestDevice()),
                                        asked == request.precisions.end() ? Precision::fp32 : asked->second);
            return Installed<Model>{pack.manifest, load(pack, *architecture, arithmetic, request.progress),
                                    arithmetic.precision};
        } catch (const InputError& error) {
            const auto reason = translated("The pack \"{}\" cannot be used: {}.", pack.manifest.name, error.what());
            if (askedFor) {
                throw InputError(reason);
            }
            return Unavailable{.reason = reason, .needsPack = true, .mayPass = true};
        }
    }
    return Unavailable{translated("No {} pack is installed.{}", translated(taskOf(Network{})), complaintsOf(shelf)),
                       true};
}

template <typename Network>
std::optional<Slot<ClassifierModel<Network>>> fillChosenSlot(const Shelf& shelf, const ModelRequest& request) {
    const auto isOfTask = [](const Pack& pack) { return std::holds_alternative<Network>(pack.manifest.architecture); };
    if (std::ranges::none_of(shelf.packs, isOfTask)) {
        return std::nullopt;
    }
    return fillSlot<ClassifierModel<Network>, Network>(shelf, request);
}

}  // namespace

RunModels loadRunModels(const ModelRequest& request) {
    const Shelf shelf = shelfFor(request);
    return {fillSlot<AnatomyModel, AnatomyArchitecture>(shelf, request),
            fillChosenSlot<FilterArchitecture>(shelf, request), fillChosenSlot<SelectorArchitecture>(shelf, request)};
}

Models loadModels(const ModelRequest& request) {
    return {loadRunModels(request), loadRegressor(request), loadTreatment(request)};
}

Slot<AnatomyModel> loadAnatomy(const ModelRequest& request) {
    return fillSlot<AnatomyModel, AnatomyArchitecture>(shelfFor(request), request);
}

Slot<Regressor> loadRegressor(const ModelRequest& request, const std::function<void()>& beforeLoading) {
    return fillSlot<Regressor, RegressorArchitecture>(shelfFor(request), request, beforeLoading);
}

Slot<TreatmentModel> loadTreatment(const ModelRequest& request) {
    return fillSlot<TreatmentModel, TreatmentArchitecture>(shelfFor(request), request);
}

std::map<std::string_view, Pack> chosenPacks(const ModelRequest& request) {
    std::map<std::string_view, Pack> byTask;
    for (const Shelf shelf = shelfFor(request); const Pack& pack : shelf.packs) {
        byTask.try_emplace(taskOf(pack.manifest.architecture), pack);
    }
    return byTask;
}

std::string manifestTextOf(const Pack& pack) {
    return readFile(pack.folder / "manifest.json", 64);
}

PackDigests packsInUse(ModelRequest request, bool forSimulatedStudies) {
    request.forSimulatedStudies = forSimulatedStudies;
    const auto packs = chosenPacks(request);
    std::string ofRunPacks;
    for (const std::string_view task : {"anatomy", "filter", "selector"}) {
        ofRunPacks += packs.contains(task) ? manifestTextOf(packs.at(task)) : "";
    }
    PackDigests digests;
    for (const Pack& pack : std::views::values(packs)) {
        digests[pack.manifest.name] = sha256(manifestTextOf(pack) + ofRunPacks);
    }
    return digests;
}

Regressor loadRegressor(const Pack& pack, Device device) {
    return load(pack, architectureOf<RegressorArchitecture>(pack), device, {});
}

}  // namespace cathlens
