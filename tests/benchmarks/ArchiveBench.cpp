// Times the Studies and Agreement views on 50,000 studies, each with three readings and two results. Prints JSON.

#include <QApplication>
#include <QElapsedTimer>
#include <QLineEdit>
#include <iostream>
#include <nlohmann/json.hpp>

#include "archive/Studies.h"
#include "common/Theme.h"
#include "statistics/Chance.h"
#include "support/Postgres.h"
#include "ui/WindowDriver.h"

namespace cathlens::test {
namespace {

constexpr int studyCount = 50'000;

void fill(Archive& archive) {
    Chance chance{1};
    std::vector<QVariantList> studies;
    std::vector<QVariantList> results;
    std::vector<std::pair<StudyId, Reading>> readings;
    for (StudyId id = 1; id <= studyCount; ++id) {
        const Study study{
            .identity = {std::format("1.2.840.{}", chance.bits()), std::format("P{:07}", id),
                         std::format("Family{}^Given", id)},
            .date = std::format("20{}{:02}{:02}", 10 + chance.below(17), 1 + chance.below(12), 1 + chance.below(28))};
        studies.push_back(QVariantList{id} + rowOf(study));
        const double truth = std::abs(chance.around(10, 15));
        const auto score = [&] { return Points::nearest(std::max(0.0, chance.around(truth, 2 + truth / 5))); };
        for (const char* reader : {"A", "B", "C"}) {
            readings.emplace_back(id, Reading{.reader = reader,
                                              .assessment = {.total = score()},
                                              .savedAt = QDateTime::currentDateTimeUtc()});
        }
        for (const char* model : {"draft", "regressor"}) {
            results.push_back({id, model, model, QString(64, 'a'), score().halves(), 6, 0});
        }
    }
    archive.transaction([&] {
        archive.insert("studies", QStringList{"id"} + studyColumns(), studies);
        archive.run("INSERT INTO study_details (study) SELECT id FROM studies");
        archive.insert("results", {"study", "model", "pack", "digest", "total", "runs_open", "outdated"}, results);
        appendReadings(archive, readings);
    });
    if (archive.isOnServer()) {
        archive.run("VACUUM ANALYZE");  // As its own daemon would have done long before there were so many.
    }
}

/// Until it has happened, and has been painted.
double millisecondsFor(const std::function<void()>& action, const std::function<bool()>& hasHappened) {
    QElapsedTimer clock;
    clock.start();
    action();
    while (!hasHappened()) {
        QApplication::processEvents(QEventLoop::WaitForMoreEvents);
    }
    QApplication::processEvents();
    return static_cast<double>(clock.elapsed());
}

nlohmann::json measure(const QString& server) {
    const Scratch folder;
    Archive archive({folder.path() / "archive.sqlite", server, Postgres::password});
    fill(archive);
    WindowDriver driver(folder.path());
    driver.session().useArchive(server, Postgres::password);
    driver.session().desk().setName("A");
    driver.waitForArchive();

    double slowestSearch = 0;
    for (const char* words : {"family49999", "P00012", "2019-05", "nobody", "given f", ""}) {
        slowestSearch =
            std::max(slowestSearch, millisecondsFor([&] { driver.find<QLineEdit>("search").setText(words); },
                                                    [&] { return !driver.session().archive().isBusy(); }));
    }
    const auto showAgreement = [&] {
        driver.chooseTab("views", 1);
        driver.find<QLabel>("pairs").clear();
        return millisecondsFor([&] { driver.chooseTab("views", 2); },
                               [&] { return driver.text("pairs") == std::to_string(studyCount); });
    };
    const double first = showAgreement();
    return {
        {"slowest_search_ms", slowestSearch}, {"first_agreement_ms", first}, {"later_agreement_ms", showAgreement()}};
}

}  // namespace
}  // namespace cathlens::test

int main(int argc, char** argv) try {
    using namespace cathlens;
    QApplication application(argc, argv);
    applyTheme(application);
    const auto server = QApplication::arguments().contains("postgresql") ? std::make_unique<test::Postgres>() : nullptr;
    std::cout << test::measure(server ? server->address() : "");
    return 0;
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
