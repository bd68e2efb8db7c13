#pragma once

#include <filesystem>

#include "networks/Architectures.h"
#include "networks/Arrays.h"

namespace cathlens {

/// A classifier's backbone, from a ResNet-50 in safetensors with timm's or torchvision's names. Throws InputError.
Weights readImageNet(const std::filesystem::path& file, const ClassifierArchitecture& architecture);

}  // namespace cathlens
