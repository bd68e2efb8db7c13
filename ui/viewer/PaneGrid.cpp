#include "viewer/PaneGrid.h"

#include "common/Widgets.h"

namespace cathlens {

PaneGrid::PaneGrid(Session& session) : session_(session), layout_(newLayout<QGridLayout>(this, 0, 2)) {
    setFocusPolicy(Qt::StrongFocus);
    for (CinePane*& slot : panes_) {
        auto* pane = slot = new CinePane(session);
        connect(pane, &CinePane::activated, this, [this, pane] {
            untouched_ = false;
            active_ = static_cast<size_t>(std::ranges::find(panes_, pane) - panes_.begin());
            arrange();
        });
        connect(pane, &CinePane::enlargementToggled, this, [this] {
            enlarged_ = !enlarged_;
            arrange();
        });
        connect(pane, &CinePane::stepRequested, this, &PaneGrid::step);
        connect(pane, &CinePane::frameShown, this, [this, pane] {
            if (pane == &activePane()) {
                emit changed();
            }
        });
    }
    connect(&session, &Session::studyChanged, this, &PaneGrid::showStudy);
    connect(&session, &Session::findingsChanged, this, &PaneGrid::showBothArteries);
    arrange();
}

void PaneGrid::showStudy() {
    for (CinePane* pane : panes_) {
        pane->showRun(std::nullopt);
    }
    active_ = 0;
    playing_ = true;
    const size_t runs = session_.study().runs.size();
    setPaneCount(runs > 2 ? 4 : runs);
    untouched_ = true;
}

// The first runs of a study are often all of one artery, so the other's first run takes the last pane.
void PaneGrid::showBothArteries() {
    const auto& runs = session_.findings().runs;
    if (!untouched_ || !playing_ || runs.size() <= count_) {
        return;
    }
    for (const Side side : {Side::left, Side::right}) {
        const auto first = std::ranges::find_if(runs, [&](const RunFindings& run) { return run.isUsedFor(side); });
        if (const auto run = static_cast<size_t>(first - runs.begin()); first != runs.end() && run >= count_) {
            load(*panes_.at(count_ - 1), run);
            untouched_ = false;
        }
    }
}

void PaneGrid::setPaneCount(size_t count) {
    if (active_ >= count) {
        // The pane being looked at stays, with its frame, window and zoom.
        std::swap(panes_.front(), panes_.at(std::exchange(active_, 0)));
    }
    untouched_ = false;
    count_ = count;
    enlarged_ = false;
    for (CinePane* pane : std::span(panes_).subspan(count)) {
        pane->showRun(std::nullopt);
    }
    size_t run = 0;
    for (CinePane* pane : std::span(panes_).first(count)) {
        while (paneShowing(run)) {
            ++run;
        }
        if (!pane->run() && run < session_.study().runs.size()) {
            load(*pane, run);
        }
    }
    arrange();
}

void PaneGrid::setPlaying(bool playing) {
    playing_ = playing;
    for (const CinePane* pane : panes_) {
        if (Playhead* playhead = pane->playhead()) {
            playing ? playhead->play() : playhead->pause();
        }
    }
    emit changed();
}

void PaneGrid::setOverlay(Overlay overlay, double opacity) {
    for (CinePane* pane : panes_) {
        pane->setOverlay(overlay, opacity);
    }
}

void PaneGrid::showRun(size_t run) {
    untouched_ = false;
    if (const auto pane = paneShowing(run)) {
        active_ = *pane;
    } else {
        load(activePane(), run);
    }
    arrange();
}

void PaneGrid::moveToRun(int offset) {
    const auto runs = std::ssize(session_.study().runs);
    if (runs > 0) {
        untouched_ = false;
        const auto current = static_cast<std::ptrdiff_t>(activePane().run().value_or(0));
        load(activePane(), static_cast<size_t>((current + offset + runs) % runs));
        emit changed();
    }
}

void PaneGrid::seek(int frame) {
    if (Playhead* playhead = activePane().playhead()) {
        playhead->pauseAt(frame);
        setPlaying(false);
    }
}

void PaneGrid::step(int frames) {
    setPlaying(false);
    if (const Playhead* playhead = activePane().playhead()) {
        seek(playhead->wanted() + frames);
    }
}

void PaneGrid::showKeyFrames() {
    for (const CinePane* pane : panes_) {
        const auto run = pane->run();
        if (const RunFindings* findings = run ? session_.findingsOf(*run) : nullptr; findings && findings->keyFrame) {
            pane->playhead()->pauseAt(*findings->keyFrame);
        }
    }
    setPlaying(false);
}

void PaneGrid::load(CinePane& pane, size_t run) const {
    pane.showRun(run);
    if (playing_) {
        pane.playhead()->play();
    } else if (const RunFindings* findings = session_.findingsOf(run)) {
        // Paused on its first frame, a run would show no artery.
        pane.playhead()->pauseAt(findings->keyFrame.value_or(0));
    }
}

std::optional<size_t> PaneGrid::paneShowing(size_t run) const {
    const auto* found = std::ranges::find(panes_, run, &CinePane::run);
    return found == panes_.end() ? std::nullopt : std::optional(static_cast<size_t>(found - panes_.begin()));
}

void PaneGrid::arrange() {
    const size_t columns = count_ == 6 ? 3 : 2;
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
