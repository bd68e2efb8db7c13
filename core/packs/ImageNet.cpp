#include "packs/ImageNet.h"

#include "errors/InputError.h"
#include "files/Files.h"
#include "language/Translation.h"
#include "packs/Safetensors.h"

namespace cathlens {
namespace {

constexpr size_t kernelArea = 49;

/// Shares each colour kernel's sum among the channels, so that a grey picture gets the same response as before.
WeightArray stemFor(int channels, const WeightArray& colour) {
    WeightArray stem{.shape = {colour.shape.front(), channels, 7, 7}};
    for (size_t first = 0; first < colour.values.size(); first += 3 * kernelArea) {
        for (size_t index = 0; index < static_cast<size_t>(channels) * kernelArea; ++index) {
            const auto tap = [&](size_t plane) {
                return colour.values[first + plane * kernelArea + index % kernelArea];
            };
            stem.values.push_back((tap(0) + tap(1) + tap(2)) / static_cast<float>(channels));
        }
    }
    return stem;
}

}  // namespace

Weights readImageNet(const std::filesystem::path& file, const ClassifierArchitecture& architecture) {
    const std::string bytes = readFile(file, 512);
    Weights backbone;
    try {
        for (auto& [name, array] : parseSafetensors(bytes)) {
            if (!name.starts_with("fc.")) {
                backbone["backbone." + name] = std::move(array);
            }
        }
    } catch (const InputError& error) {
        throw InputError(file, error.what());
    }
    WeightArray& stem = backbone["backbone.conv1.weight"];
    if (stem.shape != std::vector<std::int64_t>{architecture.width, 3, 7, 7} ||
        !backbone.contains("backbone.layer4.2.conv3.weight")) {
        throw InputError(file, translated("is not a ResNet-50 of this width; ImageNet's is 64 wide"));
    }
    if (architecture.channels != 3) {
        stem = stemFor(architecture.channels, stem);
    }
    return backbone;
}

}  // namespace cathlens
