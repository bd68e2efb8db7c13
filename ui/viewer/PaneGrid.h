#pragma once

#include <QGridLayout>
#include <array>

#include "viewer/CinePane.h"

namespace cathlens {

/// One, two, four or six panes that play and pause together. Commands about one run go to the active pane.
class PaneGrid : public QWidget {
    Q_OBJECT

public:
    explicit PaneGrid(Session& session);

    [[nodiscard]] CinePane& activePane() const { return *panes_.at(active_); }
    [[nodiscard]] size_t paneCount() const { return count_; }
    [[nodiscard]] bool isPlaying() const { return playing_; }

    void setPaneCount(size_t count);
    void setPlaying(bool playing);
    void setOverlay(Overlay overlay, double opacity);

    /// In the pane that already shows it, or else in the active one.
    void showRun(size_t run);
    /// Replaces the active pane's run with the one before or after it.
    void moveToRun(int offset);
    void seek(int frame);
    void step(int frames);
    void showKeyFrames();

signals:
    /// The layout, the active pane, its run or frame, or whether it plays.
    void changed();

private:
    void showStudy();
    void showBothArteries();
    void load(CinePane& pane, size_t run) const;
    [[nodiscard]] std::optional<size_t> paneShowing(size_t run) const;
    void arrange();

    Session& session_;
    QGridLayout* layout_;
    std::array<CinePane*, 6> panes_{};
    size_t count_ = 1;
    size_t active_ = 0;
    bool enlarged_ = false;
    bool playing_ = true;
    /// Nobody has yet chosen a layout, a pane or a run in this study.
    bool untouched_ = true;
};

}  // namespace cathlens
