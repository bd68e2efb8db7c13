#pragma once

#include <chrono>
#include <filesystem>

#include "networks/Device.h"

namespace cathlens {

enum class Precision : std::uint8_t { fp32, bf16 };

/// Nothing here changes the weights but the device.
struct TrainingPlace {
    /// Gets the checkpoints and learning curves.
    std::filesystem::path workFolder;
    std::filesystem::path decoderProgram;
    Device device = Device::cpu;
    /// There is also one after every epoch.
    std::chrono::seconds betweenCheckpoints{300};
};

}  // namespace cathlens
