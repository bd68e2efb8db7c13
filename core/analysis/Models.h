#pragma once

#include "analysis/Findings.h"
#include "networks/RegressorModel.h"
#include "networks/TreatmentModel.h"
#include "packs/Pack.h"

namespace cathlens {

struct Regressor {
    RegressorArchitecture architecture;
    RegressorModel left;
    RegressorModel right;
};

template <typename Model>
struct Installed {
    Manifest manifest;
    Model model;

    [[nodiscard]] Source source() const { return {manifest.name, manifest.accuracy}; }
};

/// A loaded model, or why there is none.
template <typename Model>
using Slot = std::variant<Unavailable, Installed<Model>>;

struct Models {
    Slot<AnatomyModel> anatomy;
    Slot<Regressor> regressor;
    Slot<TreatmentModel> treatment;
};

struct ModelRequest {
    /// Folders of packs. For each task the first pack found is used, those trained on patients before any other.
    std::vector<std::filesystem::path> libraries;
    /// Names of packs in the libraries, or paths of others, that go before those.
    std::vector<std::string> packs;
    /// Absent for the best there is.
    std::optional<Device> device;
};

/// A pack that was asked for and cannot be loaded throws InputError. Any other leaves the reason in its slot.
Models loadModels(const ModelRequest& request);

}  // namespace cathlens
