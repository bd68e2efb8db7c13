#include "jobs/Worker.h"

#include <sys/resource.h>

#include <utility>

namespace cathlens {

Worker::Worker(Priority priority)
    : thread_([this, priority](const std::stop_token& stop) {
          if (priority == Priority::background) {
              setpriority(PRIO_PROCESS, 0, 10);  // On Linux, of this thread alone.
          }
          work(stop);
      }) {}

void Worker::post(std::function<void()> task) {
    const std::scoped_lock lock(mutex_);
    tasks_.push_back(std::move(task));
    posted_.notify_one();
}

void Worker::work(const std::stop_token& stop) {
    std::unique_lock lock(mutex_);
    while (posted_.wait(lock, stop, [this] { return !tasks_.empty(); })) {
        auto task = std::move(tasks_.front());
        tasks_.pop_front();
        lock.unlock();
        std::exchange(task, nullptr)();
        lock.lock();
    }
}

}  // namespace cathlens
