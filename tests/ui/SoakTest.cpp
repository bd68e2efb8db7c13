#include <malloc.h>

#include <random>

#include "analysis/KeptFindings.h"
#include "archive/Results.h"
#include "archive/Studies.h"
#include "ui/ReaderFixture.h"

namespace cathlens::test {
namespace {

constexpr int studyCount = 500;

class Soak : public WithReader {
protected:
    /// Neighbours differ in their numbers of runs and frames, so findings show whose they are.
    std::filesystem::path writeNumbered(int number) {
        const std::string patient = std::to_string(number);
        const DicomFile run{noiseFrames(4 + number % 7, 32), {{"PatientID", patient}, {"SyntheticData", "YES"}}};
        return write(std::format("pair {}/{}", number / 2, patient),
                     std::vector(static_cast<size_t>(1 + number % 3), run));
    }

    static bool fit(const Findings& findings, size_t runs, int frames) {
        return findings.runs.size() <= runs && std::ranges::all_of(findings.runs, [&](const RunFindings& run) {
                   return run.quality.empty() || std::ssize(run.quality) == frames;
               });
    }

    /// On the heap, apart from the frame cache, which has a bound of its own.
    double megabytesInUse() {
        driver.session().close();
        driver.waitForArchive();
        QTest::qWait(500);
        const auto heap = mallinfo2();
        return static_cast<double>(heap.uordblks + heap.hblkhd - driver.session().frames().bytesHeld()) / 1e6;
    }

    void openAPairAndMeddle(int first) {
        Session& session = driver.session();
        writeNumbered(first);
        session.open({writeNumbered(first + 1).parent_path()});
        WindowDriver::waitFor(
            [&] { return !session.study().runs.empty() && std::stoi(session.study().identity.patientId) == first; });
        for (int step = 0; step < 3 && !session.study().runs.empty(); ++step) {
            QTest::qWait(static_cast<int>(chance() % 40));
            const auto choice = chance() % 20;
            if (step == 0 || choice < 8) {
                session.showStudy(step % 2 == 0 ? 1 : 0);
            } else if (choice < 14) {
                session.cancel();
            } else if (choice < 18) {
                session.close();
            } else {
                session.analyse();
                driver.waitForAnalysis();
            }
        }
    }

    std::mt19937 chance{10};  // NOLINT(bugprone-random-generator-seed): every run is to make the same choices.
};

TEST_F(Soak, FiveHundredStudiesOpenedSwitchedCancelledAndClosedMixNothingUpAndLeaveNothingBehind) {
    Session& session = driver.session();
    const QObject listener;
    int resultsSeen = 0;
    QObject::connect(&session, &Session::problem, &listener,
                     [](const QString& message) { ADD_FAILURE() << message.toStdString(); });
    QObject::connect(&session, &Session::findingsChanged, &listener, [&] {
        const std::vector<cathlens::Run>& runs = session.study().runs;
        EXPECT_TRUE(fit(session.findings(), runs.size(), runs.empty() ? 0 : runs.front().frameCount));
        resultsSeen += session.findings().runs.empty() ? 0 : 1;
    });

    double settled = 0;
    for (int first = 0; first < studyCount; first += 2) {
        openAPairAndMeddle(first);
        // Studies lists the newest 200, and Qt's and SQLite's caches fill in about as many.
        settled = first == studyCount / 2 ? megabytesInUse() : settled;
    }
    const double growth = megabytesInUse() - settled;
    RecordProperty("heap_growth_mb", std::format("{:.1f}", growth));
    EXPECT_LT(growth, 2) << "8 kB for each study";
    EXPECT_GT(resultsSeen, 0);

    Archive archive(session.archive().place());
    int kept = 0;
    for (StudyId study = 1; study <= studyCount; ++study) {
        const int number = std::stoi(filesOf(archive, study).identity.patientId);
        if (const auto findings = decodeFindings(keptAnalysisOf(archive, study).findings)) {
            EXPECT_TRUE(fit(*findings, static_cast<size_t>(1 + number % 3), 4 + number % 7)) << number;
            ++kept;
        }
    }
    EXPECT_GT(kept, 0);
}

}  // namespace

}  // namespace cathlens::test
