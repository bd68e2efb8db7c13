#include "jobs/Parallel.h"

#include <sched.h>

#include <atomic>
#include <future>
#include <vector>

namespace cathlens {

int coreCount() {
    // Unlike hardware_concurrency(), this respects a cluster's or container's share of a large machine.
    cpu_set_t allowed{};
    sched_getaffinity(0, sizeof allowed, &allowed);
    return std::max(1, CPU_COUNT(&allowed));
}

void inParallel(size_t count, int threads, const std::function<void(size_t, size_t)>& work) {
    std::atomic<size_t> next = 0;
    const auto drain = [&](size_t thread) {
        try {
            for (size_t index = next++; index < count; index = next++) {
                work(index, thread);
            }
        } catch (...) {
            next = count;
            throw;
        }
    };
    std::vector<std::future<void>> helpers;
    for (size_t thread = 1; thread < std::min(count, static_cast<size_t>(threads)); ++thread) {
        helpers.push_back(std::async(std::launch::async, drain, thread));
    }
    drain(0);
    for (auto& helper : helpers) {
        helper.get();
    }
}

}  // namespace cathlens
