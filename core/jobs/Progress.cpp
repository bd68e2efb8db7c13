#include "jobs/Progress.h"

#include <utility>

namespace cathlens {

Progress::Progress(std::stop_token stop, Listener listener) : stop_(std::move(stop)), listener_(std::move(listener)) {}

void Progress::report(const ProgressStep& step) const {
    throwIfCancelled();
    if (listener_) {
        listener_(step);
    }
}

void Progress::throwIfCancelled() const {
    if (stop_.stop_requested()) {
        throw Cancelled();
    }
}

}  // namespace cathlens
