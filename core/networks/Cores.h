#pragma once

#include <cstddef>
#include <functional>

namespace cathlens {

/// Gives each of LibTorch's threads a stretch of the indices, in which networks run on that thread alone. For a small
/// network that is nearly twice as fast as sharing out each layer. The first exception is thrown again here.
void shareAmongCores(size_t count, const std::function<void(size_t)>& work);

}  // namespace cathlens
