#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <future>
#include <thread>

#include "archive/OnEitherDatabase.h"
#include "statistics/Chance.h"

namespace cathlens::test {
namespace {

/// Version n of a reading has n % 100 points, and leaves the next one unsigned, so that a torn save would show.
class Durability : public OnEitherDatabase {
protected:
    void signNext(Archive& through, const QString& name, int last, size_t bulk = 1) const {
        through.transaction([&] {
            sign(through, study,
                 {readerNamed(name), totalOf((last + 1) % 100), last, QString(static_cast<qsizetype>(bulk), 'x')});
            saveUnsigned(through, study, readerNamed(name), totalOf((last + 2) % 100));
        });
    }

    int versionsBy(const QString& name) {
        Archive fresh(place);
        int versions = 0;
        for (const Reading& reading : readingsOf(fresh, study)) {
            if (reading.reader == name) {
                ++versions;
                EXPECT_TRUE(reading.version == versions && reading.assessment == totalOf(versions % 100));
            }
        }
        EXPECT_EQ(unsignedOf(fresh, study, readerNamed(name)),
                  versions > 0 ? std::optional(totalOf((versions + 1) % 100)) : std::nullopt);
        return versions;
    }

    /// In a child process, which writes a byte for each save that has returned.
    [[noreturn]] void signUntilKilled(const QString& name, int acknowledgements) const noexcept {
        Archive own(place);
        for (int last = 0;; ++last) {
            signNext(own, name, last);
            if (write(acknowledgements, "+", 1) != 1) {
                _exit(1);
            }
        }
    }

    StudyId study = add("A");
};

TEST_P(Durability, NoAcknowledgedEditIsLostTo200Kills) {
    Chance chance{6};
    for (int kills = 0; kills < 200; ++kills) {
        study = add(std::to_string(kills));
        std::array<int, 2> ends{};
        ASSERT_EQ(pipe(ends.data()), 0);
        const pid_t child = fork();
        if (child == 0) {
            signUntilKilled("AK", ends[1]);
        }
        close(ends[1]);
        // From its first save on, it does nothing but save.
        std::array<char, 65536> bytes{};
        ssize_t acknowledged = read(ends[0], bytes.data(), 1);
        std::this_thread::sleep_for(std::chrono::microseconds(chance.below(15'000)));
        kill(child, SIGKILL);
        waitpid(child, nullptr, 0);
        acknowledged += read(ends[0], bytes.data(), bytes.size());
        close(ends[0]);

        // A server may still be finishing the dead client's commit, and a writer waits for that.
        archive.transaction([] {});
        const int saved = versionsBy("AK");
        ASSERT_TRUE(acknowledged > 0 && (saved == acknowledged || saved == acknowledged + 1))
            << saved << " of " << acknowledged;
    }
    EXPECT_TRUE(server || archive.value("PRAGMA integrity_check") == "ok");
}

TEST_P(Durability, AFullDiskRefusesTheEditAndKeepsTheRest) {
    const auto limit = [&](std::optional<std::uintmax_t> bytes) {
        if (server) {
            server->crash();
            server->limitFiles(bytes);
            server->start();
        } else {
            limitFileSize(bytes);
        }
    };
    // Just beyond what is written: a server's log is a file of 16 MB that it fills from the start.
    const char* const logged = "SELECT ((pg_current_wal_lsn() - '0/0') % (16 << 20))::bigint";
    limit((server ? archive.value(logged).toULongLong() : file_size(place.file)) + 400'000);
    int acknowledged = 0;
    const auto fill = [&] {
        for (; acknowledged < 50'000; ++acknowledged) {
            signNext(archive, "AK", acknowledged, 1500);
        }
    };
    const auto outcome = failsWith("cannot be used", fill);
    limit(std::nullopt);

    EXPECT_TRUE(outcome);
    EXPECT_GT(acknowledged, 0);
    const int saved = versionsBy("AK");
    EXPECT_TRUE(saved == acknowledged || (server && saved == acknowledged + 1));
    signNext(archive, "AK", saved);
    EXPECT_EQ(versionsBy("AK"), saved + 1);
}

TEST_P(Durability, TwoReadersSavingAtOnceLoseNothing) {
    const Study shared{.identity = {"9.9", "new to both"}};
    const auto work = [&](const QString& name) {
        Archive own(place);
        const StudyId id = enrol(own, shared);
        for (int last = 0; last < 40; ++last) {
            signNext(own, name, last);
            amendReview(own, study, {}, {.runs = {{name.toStdString() + std::to_string(last), {Side::left}}}});
        }
        return id;
    };
    auto first = std::async(std::launch::async, work, "AK");
    auto second = std::async(std::launch::async, work, "MB");
    EXPECT_EQ(first.get(), second.get());
    EXPECT_TRUE(versionsBy("AK") == 40 && versionsBy("MB") == 40);
    EXPECT_EQ(reviewOf(archive, study).runs.size(), 80);
}

INSTANTIATE_TEST_SUITE_P(On, Durability, eitherDatabase(), nameOfDatabase);

using Server = Durability;

TEST_P(Server, ThatIsLostMidwayKeepsWhatItAcknowledgedAndIsFoundAgain) {
    signNext(archive, "AK", 0);
    EXPECT_TRUE(failsWith("cannot be used", [&] {
        archive.transaction([&] {
            signNext(archive, "AK", 1);
            server->crash();
            server->start();
            signNext(archive, "AK", 2);
        });
    }));
    EXPECT_EQ(versionsBy("AK"), 1);

    server->crash();
    EXPECT_TRUE(failsWith("cannot be used", [&] { signNext(archive, "AK", 1); }));
    server->start();
    signNext(archive, "AK", 1);
    server->crash();
    server->start();
    signNext(archive, "AK", 2);
    EXPECT_EQ(versionsBy("AK"), 3);
}

TEST_P(Server, NeverRepeatsAPassword) {
    for (const ArchivePlace& wrong : {ArchivePlace{{}, place.server, "hunter2"},
                                      {{}, place.server + "&password=hunter2"},
                                      {{}, QString(place.server).replace("reader@", "reader:hunter2@")}}) {
        const auto connect = [&] { const Archive other(wrong); };
        EXPECT_TRUE(failsWith("password", connect));
        EXPECT_FALSE(failsWith("hunter2", connect));
    }
}

INSTANTIATE_TEST_SUITE_P(On, Server, testing::Values("PostgreSQL"), nameOfDatabase);

}  // namespace
}  // namespace cathlens::test
