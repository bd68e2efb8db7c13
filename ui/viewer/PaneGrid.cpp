#include "viewer/PaneGrid.h"

#include <numeric>
#include <ranges>

#include "common/Widgets.h"
#include "imaging/Pairing.h"
#include "viewer/PaneGestures.h"

namespace cathlens {
namespace {

size_t panesFor(size_t runs) {
    return runs > 2 ? std::min<size_t>(6, runs + runs % 2) : std::max<size_t>(1, runs);
}

size_t columnsFor(size_t panes) {
    return panes == 6 ? 3 : 2;
}

std::vector<size_t> loopsThenStills(const std::vector<Run>& runs) {
    std::vector<size_t> order(runs.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_partition(order, [&](size_t run) { return runs[run].frameCount > 1; });
    return order;
}

bool showsPrior(const CinePane* pane) {
    return pane->place() && !pane->run();
}

}  // namespace

PaneGrid::PaneGrid(Session& session)
    : session_(session),
      choices_(session.preferences()),
      conductor_(choices_, [this] { return playheadsActiveFirst(); }),
      sketches_(session, /*isOfPrior=*/false),
      priorSketches_(session, /*isOfPrior=*/true),
      layout_(newLayout<QGridLayout>(this, 0, 2)) {
    setFocusPolicy(Qt::StrongFocus);
    std::ranges::generate(panes_, [this] { return newPane(); });
    connect(&session, &Session::studyChanged, this, &PaneGrid::showStudy);
    connect(&session, &Session::findingsChanged, this, &PaneGrid::showBothArteries);
    connect(&session.prior(), &PriorStudy::changed, this, &PaneGrid::showPrior);
    connect(&choices_, &ViewChoices::changed, this, [this, wasInPhase = choices_.now().inPhase]() mutable {
        if (!std::exchange(wasInPhase, choices_.now().inPhase) && wasInPhase) {
            conductor_.realign();
        }
    });
    arrange();
}

CinePane* PaneGrid::newPane() {
    auto* pane = new CinePane(session_, choices_);
    const auto* gestures = new PaneGestures(*pane, choices_);
    connect(gestures, &PaneGestures::activated, this, [this, pane] {
        untouched_ = false;
        active_ = static_cast<size_t>(std::ranges::find(panes_, pane) - panes_.begin());
        arrange();
    });
    connect(gestures, &PaneGestures::enlargementToggled, this, [this] {
        enlarged_ = !enlarged_;
        arrange();
    });
    connect(gestures, &PaneGestures::stepRequested, this, &PaneGrid::step);
    connect(gestures, &PaneGestures::seekRequested, this, &PaneGrid::seek);
    connect(gestures, &PaneGestures::pinned, this, &PaneGrid::pinned);
    connect(pane, &CinePane::outdated, &conductor_, &Conductor::wake);
    connect(pane, &CinePane::changed, this, [this, pane] {
        if (pane == &activePane()) {
            emit changed();
        }
    });
    return pane;
}

void PaneGrid::showStudy() {
    std::ranges::for_each(panes_, &CinePane::clear);
    sketches_.open(session_.study());
    active_ = 0;
    conductor_.setPlaying(true);
    setPaneCount(std::min(static_cast<size_t>(choices_.now().panes), panesFor(session_.study().runs.size())));
    untouched_ = true;
}

void PaneGrid::showPrior() {
    const bool wasComparing = std::ranges::any_of(panes_, showsPrior);
    for (CinePane* pane : panes_ | std::views::filter(showsPrior)) {
        pane->clear();
    }
    priorSketches_.open(session_.prior().study());
    const std::vector<Run>& priorRuns = session_.prior().study().runs;
    if (priorRuns.empty()) {
        if (wasComparing) {
            setPaneCount(std::min(static_cast<size_t>(choices_.now().panes), panesFor(session_.study().runs.size())));
        }
        return;
    }
    if (const auto* current = std::ranges::find_if(panes_, &CinePane::playhead);
        !activePane().playhead() && current != panes_.end()) {
        active_ = static_cast<size_t>(current - panes_.begin());
    }
    setPaneCount(1);
    count_ = 2;
    const auto nearest = nearestProjection(activePane().playhead()->run(), priorRuns);
    load(*panes_[1], {nearest.value_or(loopsThenStills(priorRuns).front()), /*isPrior=*/true});
    arrange();
}

// The first runs of a study are often all of one artery, so the other's first run takes the last pane.
void PaneGrid::showBothArteries() {
    const auto& runs = session_.findings().runs;
    if (!untouched_ || !isPlaying() || runs.size() <= count_ || count_ == 1) {
        return;
    }
    for (const Side side : {Side::left, Side::right}) {
        const auto first = std::ranges::find_if(runs, [&](const RunFindings& run) { return run.isUsedFor(side); });
        if (const RunPlace place{static_cast<size_t>(first - runs.begin())};
            first != runs.end() && !paneShowing(place)) {
            load(*panes_.at(count_ - 1), place);
            untouched_ = false;
        }
    }
}

void PaneGrid::choosePaneCount(size_t count) {
    choices_.set(&ViewChoices::Values::panes, static_cast<int>(count));
    setPaneCount(count);
}

void PaneGrid::setPaneCount(size_t count) {
    if (active_ >= count) {
        // The pane being looked at stays, with its frame, window and zoom.
        std::swap(panes_.front(), panes_.at(std::exchange(active_, 0)));
    }
    untouched_ = false;
    count_ = count;
    enlarged_ = false;
    std::ranges::for_each(std::span(panes_).subspan(count), &CinePane::clear);
    for (const size_t run : loopsThenStills(session_.study().runs)) {
        const auto visible = std::span(panes_).first(count);
        const auto empty = std::ranges::find(visible, nullptr, &CinePane::playhead);
        if (empty != visible.end() && !paneShowing({run})) {
            load(**empty, {run});
        }
    }
    arrange();
}

void PaneGrid::setPlaying(bool playing) {
    conductor_.setPlaying(playing);
    emit changed();
}

void PaneGrid::showRun(RunPlace place) {
    untouched_ = false;
    if (const auto pane = paneShowing(place)) {
        active_ = *pane;
    } else {
        const CinePane* beside = panes_.at(paneBesideActive());
        if (activePane().place() && showsPrior(&activePane()) != place.isPrior && showsPrior(beside) == place.isPrior) {
            active_ = paneBesideActive();
        }
        loadWithCompanion(place);
    }
    arrange();
}

void PaneGrid::moveToRun(int offset) {
    const RunPlace from = activePane().place().value_or(RunPlace());
    const std::vector<Run>& runs = runsOf(from);
    if (runs.empty()) {
        return;
    }
    const auto stepFrom = [&](size_t run) { return (run + runs.size() + static_cast<size_t>(offset)) % runs.size(); };
    RunPlace to{stepFrom(from.index), from.isPrior};
    if (paneShowing(to) && areBiplanePair(runs[from.index], runs[to.index])) {
        to.index = stepFrom(to.index);
    }
    untouched_ = false;
    loadWithCompanion(to);
    emit changed();
}

void PaneGrid::seek(int frame) {
    if (Playhead* playhead = activePane().playhead()) {
        conductor_.setPlaying(false);
        playhead->loop().moveTo(frame);
        conductor_.realign();
        emit changed();
    }
}

void PaneGrid::step(int frames) {
    setPlaying(false);
    if (const Playhead* playhead = activePane().playhead()) {
        seek(playhead->loop().frame() + frames);
    }
}

void PaneGrid::setRange(std::optional<FrameRange> range) {
    if (const Playhead* active = activePane().playhead()) {
        for (Playhead* playhead : playheadsActiveFirst()) {
            if (playhead == active || areBiplanePair(playhead->run(), active->run())) {
                playhead->loop().setRange(range);
            }
        }
        emit changed();
    }
}

void PaneGrid::showKeyFrames() {
    conductor_.setPlaying(false);
    for (const CinePane* pane : panes_) {
        const auto run = pane->run();
        if (const RunFindings* findings = run ? session_.findingsOf(*run) : nullptr; findings && findings->keyFrame) {
            pane->playhead()->loop().moveTo(*findings->keyFrame);
        }
    }
    conductor_.lockPairs();
    emit changed();
}

bool PaneGrid::showPin(const Pin& pin) {
    const std::vector<Run>& runs = session_.study().runs;
    const auto run = std::ranges::find(runs, pin.run, &Run::id);
    if (run != runs.end()) {
        showRun({static_cast<size_t>(run - runs.begin())});
        seek(pin.frame);
    }
    return run != runs.end();
}

void PaneGrid::pinAtCentre() {
    setPlaying(false);
    if (const CinePane& pane = activePane(); pane.run()) {
        const cv::Point2d pixel = pane.pixelAt(QRectF(pane.rect()).center());
        emit pinned({pane.playhead()->run().id, pane.playhead()->loop().frame(), pixel.x, pixel.y});
    }
}

void PaneGrid::load(CinePane& pane, RunPlace place) {
    const Run& run = runsOf(place).at(place.index);
    pane.showRun(place, run, sketchOf(place));
    if (!isPlaying()) {
        // Paused on its first frame, a run would show no artery.
        const RunFindings* findings = place.isPrior ? nullptr : session_.findingsOf(place.index);
        pane.playhead()->loop().moveTo(findings && findings->keyFrame ? *findings->keyFrame : run.frameCount / 2);
    }
    conductor_.lockPairs();
}

void PaneGrid::loadWithCompanion(RunPlace place) {
    load(activePane(), place);
    CinePane& beside = *panes_.at(paneBesideActive());
    const std::vector<Run>& runs = runsOf(place);
    const Run& run = runs[place.index];
    std::optional<RunPlace> companion;
    if (showsPrior(&beside) == place.isPrior) {
        const auto partner = std::ranges::find_if(runs, [&](const Run& other) { return areBiplanePair(run, other); });
        if (partner != runs.end()) {
            companion = {static_cast<size_t>(partner - runs.begin()), place.isPrior};
        }
    } else if (const auto nearest = nearestProjection(run, session_.prior().study().runs); nearest && !place.isPrior) {
        companion = {*nearest, /*isPrior=*/true};
    }
    if (companion && count_ > 1 && !paneShowing(*companion)) {
        load(beside, *companion);
    }
}

const std::vector<Run>& PaneGrid::runsOf(RunPlace place) const {
    return (place.isPrior ? session_.prior().study() : session_.study()).runs;
}

std::optional<size_t> PaneGrid::paneShowing(RunPlace place) const {
    const auto* found = std::ranges::find(panes_, place, &CinePane::place);
    return found == panes_.end() ? std::nullopt : std::optional(static_cast<size_t>(found - panes_.begin()));
}

size_t PaneGrid::paneBesideActive() const {
    if (count_ == 1) {
        return active_;
    }
    return (active_ + 1) % columnsFor(count_) == 0 ? active_ - 1 : active_ + 1;
}

std::vector<Playhead*> PaneGrid::playheadsActiveFirst() const {
    std::vector<Playhead*> playheads;
    for (size_t turn = 0; turn < panes_.size(); ++turn) {
        if (Playhead* playhead = panes_.at((active_ + turn) % panes_.size())->playhead()) {
            playheads.push_back(playhead);
        }
    }
    return playheads;
}

void PaneGrid::arrange() {
    const size_t columns = columnsFor(count_);
    for (size_t index = 0; index < panes_.size(); ++index) {
        CinePane* pane = panes_.at(index);
        pane->setObjectName(QString("pane%1").arg(index + 1));
        pane->setAccessibleName(tr("Pane %1").arg(index + 1));
        layout_->removeWidget(pane);
        layout_->addWidget(pane, static_cast<int>(index / columns), static_cast<int>(index % columns));
        pane->setVisible(enlarged_ ? index == active_ : index < count_);
        pane->setActive(index == active_ && count_ > 1);
    }
    emit changed();
}

}  // namespace cathlens
