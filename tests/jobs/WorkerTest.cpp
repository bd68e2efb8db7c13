#include "jobs/Worker.h"

#include <gtest/gtest.h>

#include <algorithm>

#include "jobs/Progress.h"

namespace cathlens::test {
namespace {

TEST(Worker, FinishesEveryTaskInOrderBeforeItEnds) {
    std::vector<int> done;
    {
        Worker worker;
        for (int task = 0; task < 100; ++task) {
            worker.post([&done, task] { done.push_back(task); });
        }
    }
    EXPECT_EQ(done.size(), 100);
    EXPECT_TRUE(std::ranges::is_sorted(done));
}

TEST(Progress, StopsTheWorkAtItsNextReport) {
    std::stop_source stop;
    int heard = 0;
    const Progress progress(stop.get_token(), [&](const ProgressStep& step) { heard = step.done; });
    progress.report({"Working", 1, 3});
    stop.request_stop();
    EXPECT_THROW(progress.report({"Working", 2, 3}), Cancelled);
    EXPECT_EQ(heard, 1);
}

}  // namespace
}  // namespace cathlens::test
