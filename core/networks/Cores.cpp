#include "networks/Cores.h"

#include <ATen/Parallel.h>

#include <atomic>

namespace cathlens {

void shareAmongCores(size_t count, const std::function<void(size_t)>& work) {
    std::atomic<size_t> next = 0;
    at::parallel_for(0, static_cast<std::int64_t>(count), 1, [&](std::int64_t /*first*/, std::int64_t /*end*/) {
        try {
            for (size_t index = next++; index < count; index = next++) {
                work(index);
            }
        } catch (...) {
            next = count;
            throw;
        }
    });
}

}  // namespace cathlens
