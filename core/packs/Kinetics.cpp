#include "packs/Kinetics.h"

#include <array>

#include "errors/InputError.h"
#include "language/Translation.h"
#include "packs/TorchFile.h"

namespace cathlens {
namespace {

WeightArray greyStem(const WeightArray& colour) {
    constexpr std::array luma{0.2989F, 0.5870F, 0.1140F};
    constexpr size_t taps = size_t{3} * 7 * 7;
    WeightArray grey{colour.shape, std::vector<float>(colour.values.size() / luma.size())};
    grey.shape[1] = 1;
    for (size_t index = 0; index < colour.values.size(); ++index) {
        const size_t filter = index / (taps * luma.size());
        grey.values[filter * taps + index % taps] += luma.at(index / taps % luma.size()) * colour.values[index];
    }
    return grey;
}

}  // namespace

Weights readKinetics(const std::filesystem::path& file, const RegressorArchitecture& architecture) {
    Weights backbone;
    for (auto& [name, array] : readTorchFile(file)) {
        if (!name.starts_with("fc.")) {
            backbone["model." + name] = std::move(array);
        }
    }
    // A convolution and four batch norm arrays, for the stem, 16 layers and 3 shortcuts.
    constexpr size_t arraysInR3d18 = 100;
    WeightArray& stem = backbone["model.stem.0.weight"];
    if (backbone.size() != arraysInR3d18 || stem.shape != std::vector<std::int64_t>{architecture.width, 3, 3, 7, 7}) {
        throw InputError(file, translated("is not torchvision's R3D-18 at the width of {}", architecture.width));
    }
    if (architecture.means.size() == 1) {
        stem = greyStem(stem);
    }
    return backbone;
}

}  // namespace cathlens
