#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <variant>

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
    /// One sentence, shown beside every result.
    std::string accuracy;
};

/// A folder with manifest.json and safetensors weights. Nothing in it is ever run.
struct Pack {
    std::filesystem::path folder;
    Manifest manifest;
    /// SHA-256 by part. The part "left" is the file left.safetensors.
    std::map<std::string, std::string> checksums;
};

/// "anatomy", "regressor" or "treatment".
std::string_view taskOf(const Architecture& architecture);

Pack readPack(const std::filesystem::path& folder);

/// Throws InputError when the file does not match the manifest's checksum.
Weights readWeights(const Pack& pack, const std::string& part);

void writePack(const std::filesystem::path& folder, const Manifest& manifest,
               const std::map<std::string, Weights>& parts);

}  // namespace cathlens
