#pragma once

#include "analysis/Findings.h"
#include "imaging/Study.h"
#include "jobs/Progress.h"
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
    /// In fp32, for a selector that is not: neighbouring frames can differ by less than a faster precision tells apart.
    std::optional<Classifier> tieBreaker;
};

using FilterModel = ClassifierModel<FilterArchitecture>;
using SelectorModel = ClassifierModel<SelectorArchitecture>;
using TreatmentModel = ClassifierModel<TreatmentArchitecture>;

template <typename Model>
struct Installed {
    Manifest manifest;
    Model model;
    Precision precision = Precision::fp32;

    [[nodiscard]] Source source() const { return {manifest.name, manifest.accuracy, precision}; }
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
    /// By task, and fp32 for any other.
    std::map<std::string_view, Precision> precisions;
    /// Can cancel the loading of an ensemble between its networks.
    Progress progress;
};

/// A pack that was asked for and cannot be loaded throws InputError. Any other leaves the reason in its slot.
Models loadModels(const ModelRequest& request);
Slot<AnatomyModel> loadAnatomy(const ModelRequest& request);
RunModels loadRunModels(const ModelRequest& request);
/// `beforeLoading` is called only if there is one to load.
Slot<Regressor> loadRegressor(const ModelRequest& request, const std::function<void()>& beforeLoading = {});
Slot<TreatmentModel> loadTreatment(const ModelRequest& request);

/// By task, the pack that would be loaded.
std::map<std::string_view, Pack> chosenPacks(const ModelRequest& request);

/// It holds the weights' checksums, so it tells any two packs apart.
std::string manifestTextOf(const Pack& pack);

/// By the pack's name: the SHA-256 of its manifest and those of the packs that sort the runs for it.
using PackDigests = std::map<std::string, std::string>;

/// The packs that such a study would get, found without loading them.
PackDigests packsInUse(ModelRequest request, bool forSimulatedStudies);

/// Throws InputError when it is not a regressor, or cannot be loaded.
Regressor loadRegressor(const Pack& pack, Device device);

/// Throws InputError when it is of another task, or cannot be loaded.
template <typename Architecture>
ClassifierModel<Architecture> loadClassifier(const Pack& pack, Arithmetic arithmetic) {
    const auto architecture = architectureOf<Architecture>(pack);
    const auto weightsOfFold = [&](int fold) { return readWeights(pack, partOf("network", fold)); };
    ClassifierModel<Architecture> model{architecture, Classifier(architecture.network, weightsOfFold, arithmetic)};
    if (std::is_same_v<Architecture, SelectorArchitecture> && arithmetic.precision != Precision::fp32) {
        model.tieBreaker.emplace(architecture.network, weightsOfFold, arithmetic.device);
    }
    return model;
}

}  // namespace cathlens
