#include "viewer/TransportBar.h"

#include "common/Theme.h"
#include "common/Widgets.h"
#include "imaging/Limits.h"

namespace cathlens {
namespace {

QString rateOf(const Playhead& playhead) {
    if (playhead.run().frameCount == 1) {
        return TransportBar::tr("Still");
    }
    const QString rate = TransportBar::tr("%1 frames/s").arg(playhead.timeline().framesPerSecond(), 0, 'g', 3);
    return playhead.run().frameTimesMs.empty() ? TransportBar::tr("%1, assumed").arg(rate) : rate;
}

}  // namespace

TransportBar::TransportBar(Session& session, PaneGrid& grid)
    : session_(session),
      grid_(grid),
      play_(addCommand(
          tr("Play or pause"), Qt::Key_Space, [&grid] { grid.setPlaying(!grid.isPlaying()); }, "pause")),
      rate_(newLabel("note", {}, "rate")) {
    auto* layout = newLayout<QHBoxLayout>(this, 0, smallGap);
    layout->addWidget(newToolButton(addCommand(tr("Previous frame"), Qt::Key_Up, [&grid] { grid.step(-1); }, "back")));
    layout->addWidget(newToolButton(play_));
    layout->addWidget(newToolButton(addCommand(tr("Next frame"), Qt::Key_Down, [&grid] { grid.step(1); }, "forward")));
    layout->addWidget(
        newToolButton(addCommand(tr("Key frames"), Qt::Key_K, [&grid] { grid.showKeyFrames(); }, "key-frame")));
    layout->addWidget(newToolButton(addCommand(
        tr("Make this the key frame"), Qt::SHIFT | Qt::Key_K, [this] { chooseKeyFrame(); }, "set-key-frame")));
    layout->addWidget(scrubber_, 1);
    layout->addSpacing(smallGap);
    layout->addWidget(rate_);
    layout->addSpacing(largeGap);

    addCommand(tr("First frame"), Qt::Key_Home, [&grid] { grid.seek(0); });
    addCommand(tr("Last frame"), Qt::Key_End, [&grid] { grid.seek(mostFramesInRun); });
    addCommand(tr("Previous run"), Qt::Key_Left, [&grid] { grid.moveToRun(-1); });
    addCommand(tr("Next run"), Qt::Key_Right, [&grid] { grid.moveToRun(1); });
    addCommand(tr("Invert"), Qt::Key_I, [&grid] { grid.activePane().toggleInversion(); });
    addCommand(tr("Reset window, zoom and pan"), Qt::Key_R, [&grid] { grid.activePane().resetView(); });
    for (const auto& [count, name] : {std::pair{1U, tr("One pane")}, std::pair{2U, tr("Two panes")},
                                      std::pair{4U, tr("Four panes")}, std::pair{6U, tr("Six panes")}}) {
        const QString digit = QString::number(count);
        QAction* action =
            addCommand(name, digit, [&grid, panes = count] { grid.setPaneCount(panes); }, "panes-" + digit);
        action->setCheckable(true);
        action->setData(count);
        layout->addWidget(newToolButton(layouts_->addAction(action)));
    }

    connect(scrubber_, &QSlider::valueChanged, &grid, &PaneGrid::seek);
    connect(&grid, &PaneGrid::changed, this, &TransportBar::refresh);
    connect(&session, &Session::findingsChanged, this, &TransportBar::refresh);
}

QAction* TransportBar::addCommand(const QString& name, const QKeySequence& key, const std::function<void()>& command,
                                  const QString& iconName) {
    QAction* action = addAction(name, key, this, command);
    action->setToolTip(QString("%1 (%2)").arg(name, key.toString(QKeySequence::NativeText)));
    if (!iconName.isEmpty()) {
        action->setIcon(icon(iconName));
    }
    return action;
}

void TransportBar::chooseKeyFrame() {
    grid_.setPlaying(false);
    if (const Playhead* playhead = grid_.activePane().playhead()) {
        session_.amendReview([&](Review& review) { review.runs[playhead->run().id].keyFrame = playhead->wanted(); });
    }
}

void TransportBar::refresh() {
    if (play_->data() != grid_.isPlaying()) {
        play_->setData(grid_.isPlaying());
        play_->setIcon(icon(grid_.isPlaying() ? "pause" : "play"));
    }
    for (QAction* action : layouts_->actions()) {
        action->setChecked(action->data().toUInt() == grid_.paneCount());
    }
    const Playhead* playhead = grid_.activePane().playhead();
    const QSignalBlocker notAUserSeek(scrubber_);
    scrubber_->setMaximum(playhead ? playhead->run().frameCount - 1 : 0);
    scrubber_->setValue(playhead ? playhead->wanted() : 0);
    const auto run = grid_.activePane().run();
    scrubber_->present(run ? session_.findingsOf(*run) : nullptr);
    rate_->setText(playhead ? rateOf(*playhead) : QString());
}

}  // namespace cathlens
