#pragma once

#include <algorithm>
#include <span>

#include "networks/Arrays.h"
#include "networks/Cores.h"
#include "networks/Device.h"

namespace cathlens {

/// Calls `run(first, size)` until `count` are covered. `size` is halved whenever the GPU runs out of memory, and the
/// last batch may reach beyond `count`.
void inBatches(size_t count, size_t size, const std::function<void(size_t, size_t)>& run);

/// `network` maps a span of inputs to a vector of results. Its batches are all of one size, the last filled up with
/// copies, because cuDNN tunes its kernels anew for each size. Inputs are fetched on several threads.
template <typename Input>
auto mapInBatches(size_t count, size_t batchSize, const std::function<Input(size_t)>& inputAt, const auto& network) {
    decltype(network(std::span<const Input>())) results;
    inBatches(count, batchSize, [&](size_t first, size_t size) {
        std::vector<Input> batch(std::min(size, count - first));
        shareAmongCores(batch.size(), [&](size_t index) { batch[index] = inputAt(first + index); });
        batch.resize(size, batch.back());
        std::ranges::move(network(std::span<const Input>(batch)), std::back_inserter(results));
    });
    results.resize(count);
    return results;
}

/// On a CPU each core fetches a frame and runs the network on it alone, so one's decoding overlaps another's inference.
auto mapFrames(Device device, size_t count, const FrameAt& frameAt, const auto& network) {
    constexpr size_t framesInGpuBatch = 32;
    if (device == Device::cuda) {
        return mapInBatches(count, framesInGpuBatch, frameAt, network);
    }
    decltype(network(std::span<const GreyPlane>())) results(count);
    shareAmongCores(count, [&](size_t index) {
        const GreyPlane frame = frameAt(index);
        results[index] = network(std::span(&frame, 1)).front();
    });
    return results;
}

}  // namespace cathlens
