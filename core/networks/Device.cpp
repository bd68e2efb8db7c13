#include "networks/Device.h"

#include "networks/OneDnnConvolution.h"

namespace cathlens {

Device bestDevice() {
    return torch::cuda::is_available() ? Device::cuda : Device::cpu;
}

std::vector<Precision> fasterPrecisions(Device device) {
    if (device == Device::cuda) {
        return {Precision::fp16};
    }
#ifdef CATHLENS_ONEDNN
    return oneDnnPrecisions();
#else
    return {};
#endif
}

std::optional<std::string_view> gpuFailureIn(const std::exception& error) {
    if (dynamic_cast<const c10::Error*>(&error) == nullptr) {
        return std::nullopt;
    }
    return std::string_view(error.what()).find("out of memory") == std::string_view::npos ? "failed"
                                                                                          : "ran out of memory";
}

}  // namespace cathlens
