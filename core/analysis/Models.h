#pragma once

#include "analysis/Findings.h"
#include "imaging/Study.h"
#include "networks/Classifier.h"
#include "networks/RegressorModel.h"
#include "packs/Pack.h"

namespace cathlens {

struct Regressor {
    RegressorModel left;
    RegressorModel right;

    [[nodiscard]] const RegressorModel& of(Side side) const { return side == Side::left ? left : right; }
};

template <typename Architecture>
struct ClassifierModel {
    Architecture architecture;
    Classifier classifier;
};

using FilterModel = ClassifierModel<FilterArchitecture>;
using SelectorModel = ClassifierModel<SelectorArchitecture>;
using TreatmentModel = ClassifierModel<TreatmentArchitecture>;

template <typename Model>
struct Installed {
    Manifest manifest;
    Model model;

    [[nodiscard]] Source source() const { return {manifest.name, manifest.accuracy}; }
};

/// A loaded model, or why there is none.
template <typename Model>
using Slot = std::variant<Unavailable, Installed<Model>>;

/// What gives each run its side, its verdict and its key frame.
struct RunModels {
    Slot<AnatomyModel> anatomy;
    /// Absent unless the user chose one.
    std::optional<Slot<FilterModel>> filter;
    std::optional<Slot<SelectorModel>> selector;
};

struct Models : RunModels {
    Slot<Regressor> regressor;
    Slot<TreatmentModel> treatment;
};

struct ModelRequest {
    /// Folders of packs, the user's first. For each task the first pack on the shelf is used.
    std::vector<std::filesystem::path> libraries;
    /// Names of packs in the libraries, or paths of others, that go before those.
    std::vector<std::string> packs;
    /// Absent for the best there is.
    std::optional<Device> device;
    /// Puts packs trained on simulation before those trained on patients.
    bool forSimulatedStudies = false;
};

/// A pack that was asked for and cannot be loaded throws InputError. Any other leaves the reason in its slot.
Models loadModels(const ModelRequest& request);
Slot<AnatomyModel> loadAnatomy(const ModelRequest& request);
RunModels loadRunModels(const ModelRequest& request);
Slot<Regressor> loadRegressor(const ModelRequest& request);

/// By the pack's name: the SHA-256 of its manifest and those of the packs that sort the runs for it. A manifest holds
/// its weights' checksums.
using PackDigests = std::map<std::string, std::string>;

/// The packs that such a study would get, found without loading them.
PackDigests packsInUse(ModelRequest request, bool forSimulatedStudies);

/// Loads the models for real studies, and those for simulated ones, when first asked.
class ModelCache {
public:
    explicit ModelCache(ModelRequest request) : request_(std::move(request)) {}

    const Models& modelsFor(const Study& study);

private:
    ModelRequest request_;
    std::map<bool, Models> loaded_;
};

/// Throws InputError when it is not a regressor, or cannot be loaded.
Regressor loadRegressor(const Pack& pack, Device device);

/// Throws InputError when it is of another task, or cannot be loaded.
template <typename Architecture>
ClassifierModel<Architecture> loadClassifier(const Pack& pack, Device device) {
    const auto architecture = architectureOf<Architecture>(pack);
    return {
        architecture,
        Classifier(architecture.network, [&](int fold) { return readWeights(pack, partOf("network", fold)); }, device)};
}

}  // namespace cathlens
