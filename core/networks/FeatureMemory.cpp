#include "networks/FeatureMemory.h"

#include <sys/mman.h>

namespace cathlens {
namespace {

constexpr size_t hugePage = size_t{2} << 20U;

torch::Tensor newBuffer(size_t bytes) {
    auto buffer = torch::empty(static_cast<std::int64_t>(bytes), torch::kUInt8);
    if (void* start = buffer.data_ptr(); std::align(hugePage, hugePage, start, bytes)) {
        madvise(start, bytes / hugePage * hugePage, MADV_HUGEPAGE);
    }
    return buffer;
}

/// The smallest that no tensor is using.
const torch::Tensor& freeBuffer(size_t bytes) {
    thread_local std::multimap<size_t, torch::Tensor> bySize;
    const auto isFree = [](const auto& buffer) { return buffer.second.storage().use_count() == 1; };
    if (const auto found = std::find_if(bySize.lower_bound(bytes), bySize.end(), isFree); found != bySize.end()) {
        return found->second;
    }
    std::erase_if(bySize, isFree);
    return bySize.emplace(bytes, newBuffer(bytes))->second;
}

}  // namespace

torch::Tensor newFeatures(const std::vector<std::int64_t>& shape, torch::ScalarType type) {
    const auto strides =
        shape.size() == 5 ? c10::get_channels_last_strides_3d(shape) : c10::get_channels_last_strides_2d(shape);
    const size_t bytes = static_cast<size_t>(c10::multiply_integers(shape)) * c10::elementSize(type);
    return bytes < 4 * hugePage ? torch::empty_strided(shape, strides, type)
                                : torch::empty(0, type).set_(freeBuffer(bytes).storage(), 0, shape, strides);
}

}  // namespace cathlens
