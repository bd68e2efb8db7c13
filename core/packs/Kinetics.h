#pragma once

#include <filesystem>

#include "networks/Architectures.h"
#include "networks/Arrays.h"

namespace cathlens {

/// torchvision's R3D-18 checkpoint as a regressor's backbone, with its stem made grey where that has one channel.
/// Throws InputError.
Weights readKinetics(const std::filesystem::path& file, const RegressorArchitecture& architecture);

}  // namespace cathlens
