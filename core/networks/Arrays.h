#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

// The plain values that cross into and out of networks/, so that no caller includes LibTorch.
namespace cathlens {

template <typename Value>
struct Plane {
    int rows = 0;
    int columns = 0;
    std::vector<Value> values;
};

using GreyPlane = Plane<std::uint8_t>;
using Clip = std::vector<GreyPlane>;

/// Gives frames of one size. It is called on several threads at once, and may throw to cancel.
using FrameAt = std::function<GreyPlane(size_t)>;

/// Grad-CAM at the network's own coarse size. It covers the whole frame and is not yet scaled to a peak of 1.
using HeatPlane = Plane<float>;

/// In the order of a classifier's statistics. Absent is unknown.
using ClinicalInput = std::vector<std::optional<double>>;

struct WeightArray {
    std::vector<std::int64_t> shape;
    std::vector<float> values;

    bool operator==(const WeightArray&) const = default;
};

/// Named as in PyTorch's state_dict().
using Weights = std::map<std::string, WeightArray>;

}  // namespace cathlens
