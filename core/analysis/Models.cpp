#include "analysis/Models.h"

#include <algorithm>
#include <set>

#include "clinical/ClinicalValues.h"
#include "errors/InputError.h"

namespace cathlens {
namespace {

namespace fs = std::filesystem;

AnatomyModel load(const Pack& pack, const AnatomyArchitecture& architecture, Device device) {
    return {architecture, readWeights(pack, "network"), device};
}

Regressor load(const Pack& pack, const RegressorArchitecture& architecture, Device device) {
    return {architecture,
            {architecture, readWeights(pack, "left"), device},
            {architecture, readWeights(pack, "right"), device}};
}

TreatmentModel load(const Pack& pack, const TreatmentArchitecture& architecture, Device device) {
    if (architecture.clinicalMeans.size() != clinicalFields.size() ||
        architecture.clinicalDeviations.size() != clinicalFields.size()) {
        throw InputError(std::format("it needs a mean and a deviation for {} clinical values", clinicalFields.size()));
    }
    return {architecture, readWeights(pack, "network"), device};
}

struct Shelf {
    /// In order of preference.
    std::vector<Pack> packs;
    size_t askedFor = 0;
    /// About manifests that could not be read, whose task is therefore unknown.
    std::string complaints;
};

fs::path folderOfPack(const std::string& name, const std::vector<fs::path>& libraries) {
    for (const fs::path& library : libraries) {
        if (fs::is_directory(library / name)) {
            return library / name;
        }
    }
    if (!fs::is_directory(name)) {
        throw InputError(std::format("There is no model pack named \"{}\".", name));
    }
    return name;
}

Shelf findPacks(const ModelRequest& request) {
    Shelf shelf{.askedFor = request.packs.size()};
    for (const std::string& name : request.packs) {
        shelf.packs.push_back(readPack(folderOfPack(name, request.libraries)));
    }
    for (const fs::path& library : request.libraries) {
        std::error_code noSuchLibrary;
        for (const fs::path& folder : std::set<fs::path>(fs::directory_iterator(library, noSuchLibrary), {})) {
            try {
                if (fs::is_directory(folder)) {
                    shelf.packs.push_back(readPack(folder));
                }
            } catch (const InputError& error) {
                shelf.complaints += std::format(" A pack could not be read: {}.", error.what());
            }
        }
    }
    std::ranges::stable_sort(std::span(shelf.packs).subspan(shelf.askedFor), {},
                             [](const Pack& pack) { return pack.manifest.trainedOn; });
    return shelf;
}

template <typename Model, typename Network>
Slot<Model> fillSlot(const Shelf& shelf, const ModelRequest& request) {
    for (size_t index = 0; index < shelf.packs.size(); ++index) {
        const Pack& pack = shelf.packs[index];
        const auto* architecture = std::get_if<Network>(&pack.manifest.architecture);
        if (!architecture) {
            continue;
        }
        try {
            return Installed<Model>{pack.manifest, load(pack, *architecture, request.device.value_or(bestDevice()))};
        } catch (const InputError& error) {
            const auto reason = std::format("The pack \"{}\" cannot be used: {}.", pack.manifest.name, error.what());
            if (index < shelf.askedFor) {
                throw InputError(reason);
            }
            return Unavailable{reason};
        }
    }
    return Unavailable{std::format("No {} pack is installed.{}", taskOf(Network{}), shelf.complaints)};
}

}  // namespace

Models loadModels(const ModelRequest& request) {
    const Shelf shelf = findPacks(request);
    return {fillSlot<AnatomyModel, AnatomyArchitecture>(shelf, request),
            fillSlot<Regressor, RegressorArchitecture>(shelf, request),
            fillSlot<TreatmentModel, TreatmentArchitecture>(shelf, request)};
}

}  // namespace cathlens
