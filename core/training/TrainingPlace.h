#pragma once

#include <chrono>
#include <filesystem>

#include "networks/Device.h"

namespace cathlens {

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
