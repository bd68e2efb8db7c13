#pragma once

#include <condition_variable>
#include <cstdint>
#include <deque>
#include <functional>
#include <mutex>
#include <thread>

namespace cathlens {

/// One thread that runs tasks in the order they were posted. Thread-safe.
/// Its destructor finishes every posted task, so long ones must be cancelled first.
class Worker {
public:
    /// A background worker, and any thread it starts, gives way to playback.
    enum class Priority : std::uint8_t { normal, background };

    explicit Worker(Priority priority = Priority::normal);

    /// The task must not throw.
    void post(std::function<void()> task);

private:
    void work(const std::stop_token& stop);

    std::mutex mutex_;
    std::condition_variable_any posted_;
    std::deque<std::function<void()>> tasks_;
    std::jthread thread_;
};

}  // namespace cathlens
