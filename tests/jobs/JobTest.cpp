#include <gtest/gtest.h>

#include <QCoreApplication>
#include <QTest>
#include <latch>
#include <random>

#include "imaging/FrameCache.h"
#include "jobs/Parallel.h"
#include "session/Job.h"

namespace cathlens::test {
namespace {

class Jobs : public testing::Test {
protected:
    static void waitUntilIdle(const Job& job) {
        ASSERT_TRUE(QTest::qWaitFor([&] { return !job.step(); }, std::chrono::minutes(1)));
    }

    int argumentCount = 0;
    QCoreApplication application{argumentCount, nullptr};
};

TEST_F(Jobs, DeliverNothingOfWorkThatWasReplacedOrCancelled) {
    std::mt19937 chance{10};  // NOLINT(bugprone-random-generator-seed): every run is to make the same choices.
    Job job;
    int wanted = 0;
    int delivered = 0;
    for (int turn = 1; turn <= 3000; ++turn) {
        wanted = turn;
        job.start("Counting", [&, turn](const Job::Context& context) {
            for (int step = 0; step < 5; ++step) {
                context.progress.report({"Counting", step, 5});
                context.deliver([&, result = std::vector(100, turn)] {
                    EXPECT_EQ(result.back(), wanted);
                    ++delivered;
                });
            }
        });
        if (chance() % 4 == 0) {
            job.cancel();
            wanted = 0;
        }
        chance() % 50 == 0 ? waitUntilIdle(job) : QCoreApplication::processEvents();
    }
    EXPECT_GT(delivered, 0);
}

TEST_F(Jobs, ReportAFailureUnlessTheyAreQuiet) {
    Job job;
    QStringList failures;
    QObject::connect(&job, &Job::failed, &job, [&](const QString& message) { failures << message; });
    bool hasRun = false;
    job.startQuietly([&](const Job::Context& context) {
        context.deliver([&] { hasRun = true; });
        throw std::runtime_error("quiet");
    });
    ASSERT_TRUE(QTest::qWaitFor([&] { return hasRun; }, std::chrono::minutes(1)));
    QTest::qWait(20);
    job.start("Failing", [](const Job::Context& /*context*/) { throw std::runtime_error("loud"); });
    waitUntilIdle(job);
    EXPECT_EQ(failures, QStringList{"loud"});
}

TEST_F(Jobs, StopWhenTheyAreDestroyedAndDeliverNothingAfterwards) {
    std::latch started(1);
    bool delivered = false;
    {
        Job job;
        job.start("Endless", [&](const Job::Context& context) {
            context.deliver([&] { delivered = true; });
            started.count_down();
            while (true) {
                context.progress.throwIfCancelled();
            }
        });
        started.wait();
    }
    QCoreApplication::processEvents();
    EXPECT_FALSE(delivered);
}

TEST_F(Jobs, ShareASmallFrameCacheWithPlaybackAndGetTheirOwnFrames) {
    struct Numbered final : FrameSource {
        cv::Mat frame(const cathlens::Run& run, int index) override {
            return cv::Mat1i(8, 8, static_cast<int>(run.handle) * 1000 + index);
        }
    } source;
    FrameCache cache(source, 20'000);
    const auto shown = std::make_shared<const cathlens::Run>(cathlens::Run{.handle = 1});
    Job job(Worker::Priority::background);
    job.start("Analysing", [&](const Job::Context& /*context*/) {
        inParallel(20'000, 4, [&](size_t turn, size_t thread) {
            const auto index = static_cast<int>(turn % 50);
            EXPECT_EQ(cache.frame({.handle = thread}, index).at<int>(7, 7), static_cast<int>(thread) * 1000 + index);
        });
    });
    for (int index = 0; job.step(); index = (index + 1) % 50) {
        if (const auto entry = index % 2 == 0 ? cache.request(shown, index) : cache.anticipate(shown, index)) {
            EXPECT_EQ(entry->pixels.at<int>(7, 7), 1000 + index);
        }
        QCoreApplication::processEvents();
    }
    EXPECT_LE(cache.bytesHeld(), 20'000);
}

}  // namespace

}  // namespace cathlens::test
