// The viewer's own side of bench.py. Usage: viewer-bench decode|play|tour FOLDER ARGUMENT. Prints JSON.

#include <QApplication>
#include <QElapsedTimer>
#include <QTimer>
#include <iostream>
#include <nlohmann/json.hpp>
#include <set>

#include "common/Theme.h"
#include "jobs/Parallel.h"
#include "support/Support.h"
#include "viewer/PaneGrid.h"
#include "window/MainWindow.h"

namespace cathlens::test {
namespace {

using nlohmann::json;

double secondsOn(const QElapsedTimer& clock) {
    return std::chrono::duration<double>(clock.durationElapsed()).count();
}

void runUntil(const std::function<bool()>& isDone) {
    QTimer waker;
    waker.start(1);
    while (!isDone()) {
        QApplication::processEvents(QEventLoop::WaitForMoreEvents);
    }
}

/// From nothing: it includes starting the helpers and listing the files.
json decode(const std::filesystem::path& folder, int threads) {
    QElapsedTimer clock;
    clock.start();
    Decoder decoder(decoderProgram());
    const Study study = findStudies(std::array{folder}, decoder).studies.at(0);
    inParallel(study.runs.size(), threads, [&](size_t run, size_t /*thread*/) {
        for (int frame = 0; frame < study.runs[run].frameCount; ++frame) {
            decoder.frame(study.runs[run], frame);
        }
    });
    return {{"seconds", secondsOn(clock)}};
}

/// Counts the frames that a pane paints, and those that it passes over.
class PaintCounter : public QObject {
public:
    int painted = 0;
    int dropped = 0;

    bool eventFilter(QObject* watched, QEvent* event) override {
        const Playhead* playhead =
            event->type() == QEvent::Paint ? qobject_cast<CinePane*>(watched)->playhead() : nullptr;
        if (const auto shown = playhead ? playhead->shown() : std::nullopt) {
            const auto [last, isFirst] = lastFrames_.try_emplace(playhead->run().handle, shown->index);
            const int frames = playhead->run().frameCount;
            const int advance = (shown->index - std::exchange(last->second, shown->index) + frames) % frames;
            painted += isFirst || advance > 0 ? 1 : 0;
            dropped += std::max(0, advance - 1);
            panes_.insert(watched);
        }
        return false;
    }

    [[nodiscard]] size_t panesPlaying() const { return panes_.size(); }

private:
    std::map<std::uint64_t, int> lastFrames_;
    std::set<QObject*> panes_;
};

json play(MainWindow& window, Session& session, const std::filesystem::path& folder) {
    PaintCounter counter;
    for (CinePane* pane : window.findChildren<CinePane*>()) {
        pane->installEventFilter(&counter);
    }
    QElapsedTimer clock;
    QElapsedTimer sinceTurn;
    double longestStall = 0;
    const auto timing = [&](const std::function<bool()>& isDone) {
        return [&, isDone] {
            longestStall = std::max(longestStall, secondsOn(sinceTurn));
            sinceTurn.start();
            return isDone();
        };
    };
    clock.start();
    sinceTurn.start();
    session.open({folder});
    runUntil(timing([&] { return counter.panesPlaying() == 4; }));
    const double untilPlaying = secondsOn(clock);
    runUntil(timing([&] { return !session.activity(); }));
    const double untilAnalysed = secondsOn(clock);
    const QDeadlineTimer findingsShown(1000);
    runUntil(timing([&] { return findingsShown.hasExpired(); }));
    return {{"seconds_until_playing", untilPlaying},
            {"seconds_of_analysis", untilAnalysed},
            {"frames_painted", counter.painted},
            {"dropped_percent", 100.0 * counter.dropped / (counter.painted + counter.dropped)},
            {"longest_stall_ms", 1000 * longestStall}};
}

/// Shows each run in turn for a second, and then pauses and waits for the analysis to end.
json tour(const MainWindow& window, Session& session, const std::filesystem::path& folder) {
    session.open({folder});
    runUntil([&] { return !session.study().runs.empty(); });
    for (size_t run = 0; run < session.study().runs.size(); ++run) {
        window.findChild<PaneGrid*>()->showRun({run});
        const QDeadlineTimer second(1000);
        runUntil([&] { return second.hasExpired(); });
    }
    window.findChild<PaneGrid*>()->setPlaying(false);
    runUntil([&] { return !session.activity(); });
    return {{"runs_analysed", session.findings().runs.size()}};
}

json inWindow(const std::string& what, const std::filesystem::path& folder, const std::filesystem::path& userData) {
    Session session(
        {decoderProgram(), userData / "archive.sqlite", userData / "preferences.ini", {.libraries = {shippedPacks()}}});
    MainWindow window(session);
    window.resize(1920, 1080);
    window.show();
    const QDeadlineTimer settled(500);
    runUntil([&] { return settled.hasExpired(); });
    return what == "play" ? play(window, session, folder) : tour(window, session, folder);
}

}  // namespace
}  // namespace cathlens::test

int main(int argc, char** argv) try {
    using namespace cathlens;
    const std::vector<std::string> arguments(argv + 1, argv + argc);
    if (arguments.at(0) == "decode") {
        std::cout << test::decode(arguments.at(1), std::stoi(arguments.at(2)));
    } else {
        QApplication application(argc, argv);
        applyTheme(application);
        std::cout << test::inWindow(arguments.at(0), arguments.at(1), arguments.at(2));
    }
    return 0;
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
