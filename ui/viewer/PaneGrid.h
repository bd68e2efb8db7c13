#pragma once

#include <QGridLayout>
#include <array>

#include "viewer/CinePane.h"
#include "viewer/Conductor.h"
#include "viewer/Sketchbook.h"

namespace cathlens {

/// One, two, four or six panes that play and pause together. Commands about one run go to the active pane.
class PaneGrid : public QWidget {
    Q_OBJECT

public:
    explicit PaneGrid(Session& session);

    ViewChoices& choices() { return choices_; }
    [[nodiscard]] CinePane& activePane() const { return *panes_.at(active_); }
    Sketch& sketchOf(RunPlace place) { return (place.isPrior ? priorSketches_ : sketches_).of(place.index); }
    [[nodiscard]] size_t paneCount() const { return count_; }
    [[nodiscard]] bool isPlaying() const { return conductor_.isPlaying(); }

    /// Later studies open with as many, if they have the runs.
    void choosePaneCount(size_t count);
    void setPlaying(bool playing);

    /// In the pane that already shows it, or else in the active one. While two studies are compared, each keeps to its
    /// own panes.
    void showRun(RunPlace place);
    /// Replaces the active pane's run with the one before or after it.
    void moveToRun(int offset);
    void seek(int frame);
    void step(int frames);
    void setRange(std::optional<FrameRange> range);
    void showKeyFrames();
    /// False if its run is not open.
    bool showPin(const Pin& pin);
    /// At the middle of the active pane, for a reader without a mouse.
    void pinAtCentre();

signals:
    /// The layout, the active pane, what it shows, or whether it plays.
    void changed();
    void pinned(const Pin& pin);

private:
    CinePane* newPane();
    void showStudy();
    void showPrior();
    void showBothArteries();
    void setPaneCount(size_t count);
    void load(CinePane& pane, RunPlace place);
    /// Loads the active pane, and the one beside it with the biplane partner or the prior's nearest view.
    void loadWithCompanion(RunPlace place);
    [[nodiscard]] const std::vector<Run>& runsOf(RunPlace place) const;
    [[nodiscard]] std::optional<size_t> paneShowing(RunPlace place) const;
    [[nodiscard]] size_t paneBesideActive() const;
    [[nodiscard]] std::vector<Playhead*> playheadsActiveFirst() const;
    void arrange();

    Session& session_;
    ViewChoices choices_;
    Conductor conductor_;
    Sketchbook sketches_;
    Sketchbook priorSketches_;
    QGridLayout* layout_;
    std::array<CinePane*, 6> panes_{};
    size_t count_ = 1;
    size_t active_ = 0;
    bool enlarged_ = false;
    /// Nobody has yet chosen a layout, a pane or a run in this study.
    bool untouched_ = true;
};

}  // namespace cathlens
