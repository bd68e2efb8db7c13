#pragma once

#include <cstddef>
#include <functional>

namespace cathlens {

/// Each of LibTorch's threads takes the next index when it is free, and runs networks by itself. For a small network
/// that is nearly twice as fast as sharing out each layer. The first exception stops the rest and is thrown again here.
void shareAmongCores(size_t count, const std::function<void(size_t)>& work);

}  // namespace cathlens
