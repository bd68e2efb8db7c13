#pragma once

#include <algorithm>

#include "networks/Cores.h"
#include "networks/Tensors.h"

namespace cathlens {

/// `network` is given a span of inputs and the size of the batch, and returns a vector with a result for each input.
/// The size is halved whenever the GPU runs out of memory. Inputs are fetched on several threads.
template <typename Input>
auto mapInBatches(size_t count, size_t batchSize, const std::function<Input(size_t)>& inputAt, const auto& network) {
    decltype(network(std::span<const Input>(), batchSize)) results;
    while (results.size() < count) {
        std::vector<Input> batch(std::min(batchSize, count - results.size()));
        shareAmongCores(batch.size(), [&](size_t index) { batch[index] = inputAt(results.size() + index); });
        try {
            std::ranges::move(network(std::span<const Input>(batch), batchSize), std::back_inserter(results));
        } catch (const c10::OutOfMemoryError&) {
            if (batchSize == 1) {
                throw;
            }
            batchSize /= 2;
        }
    }
    return results;
}

/// Filled up with zeros, because cuDNN tunes its kernels anew for each size of batch.
inline torch::Tensor filledUp(const torch::Tensor& inputs, size_t batchSize) {
    auto missing = inputs.sizes().vec();
    missing.front() = static_cast<std::int64_t>(batchSize) - inputs.size(0);
    return missing.front() == 0 ? inputs : torch::cat({inputs, inputs.new_zeros(missing)});
}

/// `network` is given a batch from `resizedFrames`, and how many of its frames need a result. On a CPU each core
/// fetches a frame and runs the network on it alone, so that one's decoding overlaps another's inference.
auto mapFrames(Device device, int inputSize, size_t count, const FrameAt& frameAt, const auto& network) {
    const auto ofFrames = [&](std::span<const GreyPlane> frames, size_t batchSize) {
        return network(filledUp(resizedFrames(frames, inputSize, torchDevice(device)), batchSize), std::ssize(frames));
    };
    if (device == Device::cuda) {
        // The larger holds what is looked at in most runs.
        return mapInBatches(count, count <= 4 ? 4 : 48, frameAt, ofFrames);
    }
    decltype(ofFrames({}, 1)) results(count);
    shareAmongCores(count, [&](size_t index) {
        const GreyPlane frame = frameAt(index);
        results[index] = ofFrames({&frame, 1}, 1).front();
    });
    return results;
}

}  // namespace cathlens
