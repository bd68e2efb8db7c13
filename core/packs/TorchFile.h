#pragma once

#include <filesystem>

#include "networks/Arrays.h"

namespace cathlens {

/// The float32 tensors of a file that torch.save wrote, in its ZIP or its older format: a state_dict, or a checkpoint
/// that holds one under "state_dict". Nothing in the file is run. Throws InputError.
Weights readTorchFile(const std::filesystem::path& file);

}  // namespace cathlens
