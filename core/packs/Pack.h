#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <variant>

#include "clinical/Segment.h"
#include "networks/Architectures.h"
#include "networks/Arrays.h"

namespace cathlens {

enum class TrainedOn : std::uint8_t { patients, simulation, nothing };

using Architecture = std::variant<AnatomyArchitecture, RegressorArchitecture, TreatmentArchitecture>;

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

/// A regressor's parts are "left", "left-2" and so on. Folds count from 0.
std::string partOf(Side side, int fold);

/// "anatomy", "regressor" or "treatment".
std::string_view taskOf(const Architecture& architecture);

/// Throws InputError for a pack of another task.
RegressorArchitecture regressorArchitectureOf(const Pack& pack);

Pack readPack(const std::filesystem::path& folder);

/// Throws InputError when the file does not match the manifest's checksum.
Weights readWeights(const Pack& pack, const std::string& part);

void writePack(const std::filesystem::path& folder, const Manifest& manifest,
               const std::map<std::string, Weights>& parts);

}  // namespace cathlens
