#pragma once

#include <filesystem>
#include <format>
#include <map>
#include <string>
#include <variant>

#include "clinical/Segment.h"
#include "errors/InputError.h"
#include "language/Translation.h"
#include "networks/Architectures.h"
#include "networks/Arrays.h"

namespace cathlens {

enum class TrainedOn : std::uint8_t { patients, simulation, nothing };

using Architecture = std::variant<AnatomyArchitecture, RegressorArchitecture, TreatmentArchitecture, FilterArchitecture,
                                  SelectorArchitecture>;

struct Manifest {
    std::string name;
    Architecture architecture;
    TrainedOn trainedOn = TrainedOn::nothing;
    std::string trainingData;
    std::string licence;
    /// Shown beside every result.
    std::string accuracy;
    /// The mean total score of a regressor's training studies, which is the baseline that it must beat.
    std::optional<double> trainingMean;
};

/// A folder with manifest.json and safetensors weights. Nothing in it is ever run.
struct Pack {
    std::filesystem::path folder;
    Manifest manifest;
    /// SHA-256 by part. The part "left" is the file left.safetensors.
    std::map<std::string, std::string> checksums;
};

std::string_view nameOf(TrainedOn trainedOn);
/// Throws InputError.
TrainedOn parseTrainedOn(const std::string& name);

/// Such as "left", "left-2" and so on. Folds count from 0.
std::string partOf(std::string_view name, int fold);

/// "anatomy", "regressor", "treatment", "filter" or "selector".
std::string_view taskOf(const Architecture& architecture);

/// "adjacent", "full-sequence" or "representative-set".
std::string_view nameOf(FrameSampling sampling);

/// Throws InputError for a pack of another task.
template <typename Network>
Network architectureOf(const Pack& pack) {
    const auto* architecture = std::get_if<Network>(&pack.manifest.architecture);
    if (!architecture) {
        throw InputError(pack.folder,
                         translated("its task is {}, not {}", taskOf(pack.manifest.architecture), taskOf(Network{})));
    }
    return *architecture;
}

Pack readPack(const std::filesystem::path& folder);

/// Throws InputError when the file does not match the manifest's checksum.
Weights readWeights(const Pack& pack, const std::string& part);

void writePack(const std::filesystem::path& folder, const Manifest& manifest,
               const std::map<std::string, Weights>& parts);

}  // namespace cathlens
