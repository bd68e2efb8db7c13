#include "networks/Device.h"

#include "language/Translation.h"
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
    const auto mentions = [&](std::string_view words) {
        return std::string_view(error.what()).find(words) != std::string_view::npos;
    };
    if (dynamic_cast<const c10::Error*>(&error) == nullptr ||
        std::ranges::none_of(std::array{"CUDA", "cuDNN", "CUDNN", "CUBLAS", "unable to find an engine"}, mentions)) {
        return std::nullopt;
    }
    return mentions("out of memory") || mentions("ALLOC") ? translated("ran out of memory") : translated("failed");
}

}  // namespace cathlens
