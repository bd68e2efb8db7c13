#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string_view>

#include "networks/Architectures.h"
#include "training/TrainingPlace.h"

namespace cathlens {

enum class Stage : std::uint8_t { backbone, frozen, joint };

inline constexpr std::array stages{Stage::backbone, Stage::frozen, Stage::joint};

constexpr std::string_view nameOf(Stage stage) {
    return std::array{"backbone", "frozen", "joint"}.at(static_cast<size_t>(stage));
}

/// The defaults are the paper's or, where it is silent, its authors' code's.
struct SynSeqRecipe {
    /// Also holds two of the ablations: logarithmic scaling, and three channels, which bring generic augmentation.
    RegressorArchitecture architecture{.folds = 5};
    bool sampleWeights = true;
    /// By stage.
    std::array<int, 3> epochs{30, 30, 30};
    std::array<double, 3> peakRates{1e-4, 1e-4, 1e-5};
    int batchSize = 4;
    int viewsPerItem = 4;
    /// The paper's α.
    double diseaseLossWeight = 1;
    double weightDecay = 1e-3;
    /// torchvision's R3D-18 checkpoint, to start the backbone from.
    std::optional<std::filesystem::path> kinetics;
    int seed = 1;
    Precision precision = Precision::fp32;

    [[nodiscard]] bool hasAngiographyPreprocessing() const { return architecture.means.size() == 1; }
};

}  // namespace cathlens
