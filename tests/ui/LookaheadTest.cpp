#include "ui/ReaderFixture.h"

namespace cathlens::test {
namespace {

using Lookahead = WithReader;

TEST_F(Lookahead, AnalysesTheNextStudiesOnceTheOpenOneIsDoneAndShowsNoneOfThem) {
    const auto studies = writeStudy("A").parent_path();
    for (const char* patient : {"B", "C", "D", "E"}) {
        writeStudy(patient);
    }
    driver.drop(studies);
    waitForStudy("A");
    EXPECT_EQ(driver.text("device"), nameOf(bestDevice()));

    Archive archive(driver.session().archive().place());
    const StudyId first = present(driver.session().studyId());
    WindowDriver::waitFor([&] {
        EXPECT_FALSE(driver.session().activity());
        return !keptAnalysisOf(archive, first + 3).findings.empty();
    });
    EXPECT_EQ(driver.session().study().identity.patientId, "A");
    EXPECT_EQ(keptAnalysisOf(archive, first + 4).findings, "");

    std::set<int> runsKnown;
    Session& session = driver.session();
    const QObject listener;
    QObject::connect(&session, &Session::findingsChanged, &listener,
                     [&] { runsKnown.insert(static_cast<int>(session.findings().runs.size())); });
    session.showStudy(1);
    waitForStudy("B");
    runsKnown.erase(0);
    EXPECT_EQ(runsKnown, std::set{3}) << "it was analysed again, run by run";
}

}  // namespace
}  // namespace cathlens::test
