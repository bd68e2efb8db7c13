#include "networks/Cores.h"

#include <ATen/Parallel.h>

namespace cathlens {

void shareAmongCores(size_t count, const std::function<void(size_t)>& work) {
    at::parallel_for(0, static_cast<std::int64_t>(count), 1, [&](std::int64_t first, std::int64_t end) {
        for (std::int64_t index = first; index < end; ++index) {
            work(static_cast<size_t>(index));
        }
    });
}

}  // namespace cathlens
