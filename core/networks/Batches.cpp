#include "networks/Batches.h"

#include <c10/util/Exception.h>

namespace cathlens {

void inBatches(size_t count, size_t size, const std::function<void(size_t, size_t)>& run) {
    for (size_t first = 0; first < count;) {
        try {
            run(first, size);
            first += size;
        } catch (const c10::OutOfMemoryError&) {
            if (size == 1) {
                throw;
            }
            size /= 2;
        }
    }
}

}  // namespace cathlens
