#pragma once

#include <cstddef>
#include <functional>

namespace cathlens {

/// The cores that this process may use.
int coreCount();

/// Calls `work(index, thread)` for each index below `count`, on `threads` threads. Thread 0 is the caller's. The first
/// exception stops the rest and is thrown again here.
void inParallel(size_t count, int threads, const std::function<void(size_t, size_t)>& work);

}  // namespace cathlens
