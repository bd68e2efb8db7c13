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
    const QString rate = TransportBar::tr("%1 frames/s").arg(playhead.loop().timeline().framesPerSecond(), 0, 'g', 3);
    return playhead.run().frameTimesMs.empty() ? TransportBar::tr("%1, assumed").arg(rate) : rate;
}

}  // namespace

TransportBar::TransportBar(Session& session, PaneGrid& grid)
    : session_(session),
      grid_(grid),
      play_(addCommand("pause", tr("Play or pause"), Qt::Key_Space, [&grid] { grid.setPlaying(!grid.isPlaying()); })),
      range_(addCommand("range", tr("Loop range: from here, to here, off"), Qt::Key_O, [this] { markRange(); })),
      rate_(newLabel("note", {}, "rate")) {
    auto* layout = newLayout<QHBoxLayout>(this, 0, smallGap);
    addStepping(*layout);
    layout->addWidget(scrubber_, 1);
    layout->addSpacing(smallGap);
    layout->addWidget(rate_);
    layout->addSpacing(smallGap);
    addPacing(*layout);
    layout->addSpacing(largeGap);
    addLayouts(*layout);

    connect(scrubber_, &QSlider::valueChanged, &grid, &PaneGrid::seek);
    connect(scrubber_, &Scrubber::rangeChosen, &grid, &PaneGrid::setRange);
    connect(&grid, &PaneGrid::changed, this, &TransportBar::refresh);
    connect(&session, &Session::findingsChanged, this, &TransportBar::refresh);
}

QAction* TransportBar::addCommand(const QString& name, const QString& text, const QKeySequence& key,
                                  const std::function<void()>& command) {
    QAction* action = newAction(*this, name, text, key);
    connect(action, &QAction::triggered, this, command);
    return action;
}

void TransportBar::addStepping(QLayout& layout) {
    for (QAction* action : {addCommand("back", tr("Previous frame"), Qt::Key_Up, [this] { grid_.step(-1); }), play_,
                            addCommand("forward", tr("Next frame"), Qt::Key_Down, [this] { grid_.step(1); }),
                            addCommand("key-frame", tr("Key frames"), Qt::Key_K, [this] { grid_.showKeyFrames(); }),
                            addCommand("set-key-frame", tr("Make this the key frame"), Qt::SHIFT | Qt::Key_K,
                                       [this] { chooseKeyFrame(); })}) {
        layout.addWidget(newToolButton(action));
    }
    addCommand("first", tr("First frame"), Qt::Key_Home, [this] { grid_.seek(0); });
    addCommand("last", tr("Last frame"), Qt::Key_End, [this] { grid_.seek(mostFramesInRun); });
    addCommand("previousRun", tr("Previous run"), Qt::Key_Left, [this] { grid_.moveToRun(-1); });
    addCommand("nextRun", tr("Next run"), Qt::Key_Right, [this] { grid_.moveToRun(1); });
}

void TransportBar::addPacing(QLayout& layout) {
    ViewChoices& choices = grid_.choices();
    describe(*speed_, "speed", tr("Speed (− and +)"));
    speed_->setFocusPolicy(Qt::TabFocus);
    for (const double speed : ViewChoices::speeds) {
        speed_->addItem(QString("%1×").arg(speed), speed);
    }
    speed_->setCurrentIndex(speed_->findData(choices.now().speed));
    connect(speed_, &QComboBox::currentIndexChanged, this,
            [this] { grid_.choices().set(&ViewChoices::Values::speed, speed_->currentData().toDouble()); });
    const auto changeSpeed = [this](int steps) {
        return [this, steps] {
            speed_->setCurrentIndex(std::clamp(speed_->currentIndex() + steps, 0, speed_->count() - 1));
        };
    };
    addCommand("slower", tr("Slower"), Qt::Key_Minus, changeSpeed(-1));
    addCommand("faster", tr("Faster"), {}, changeSpeed(1))->setShortcuts({Qt::Key_Plus, Qt::Key_Equal});
    layout.addWidget(speed_);

    range_->setCheckable(true);
    for (QAction* action :
         {choices.bind(newAction(*this, "sweep", tr("Sweep back and forth"), Qt::Key_B), &ViewChoices::Values::sweeps),
          range_,
          choices.bind(newAction(*this, "phase", tr("Keep the panes' heartbeats in phase"), Qt::Key_H),
                       &ViewChoices::Values::inPhase)}) {
        layout.addWidget(newToolButton(action));
    }
}

void TransportBar::addLayouts(QLayout& layout) {
    for (const auto& [count, name] : {std::pair{1U, tr("One pane")}, std::pair{2U, tr("Two panes")},
                                      std::pair{4U, tr("Four panes")}, std::pair{6U, tr("Six panes")}}) {
        const QString digit = QString::number(count);
        QAction* action =
            addCommand("panes-" + digit, name, digit, [this, panes = count] { grid_.choosePaneCount(panes); });
        action->setCheckable(true);
        action->setData(count);
        layout.addWidget(newToolButton(layouts_->addAction(action)));
    }
}

void TransportBar::chooseKeyFrame() {
    grid_.setPlaying(false);
    if (const Playhead* playhead = grid_.activePane().playhead(); playhead != nullptr && grid_.activePane().run()) {
        session_.amendReview(
            [&](Review& review) { review.runs[playhead->run().id].keyFrame = playhead->loop().frame(); });
    }
}

void TransportBar::markRange() {
    const Playhead* playhead = grid_.activePane().playhead();
    if (!playhead) {
        refresh();
        return;
    }
    const int frame = playhead->loop().frame();
    const auto range = playhead->loop().range();
    if (!range) {
        openRange_ = {frame, playhead->run().frameCount - 1};
        grid_.setRange(openRange_);
    } else if (std::exchange(openRange_, std::nullopt) == range && frame != range->first) {
        grid_.setRange(FrameRange{range->first, frame});
    } else {
        grid_.setRange(std::nullopt);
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
    const CinePane& pane = grid_.activePane();
    const Playhead* playhead = pane.playhead();
    const auto range = playhead ? playhead->loop().range() : std::nullopt;
    range_->setChecked(range.has_value());
    rate_->setText(playhead ? rateOf(*playhead) : QString());

    const QSignalBlocker notAUserSeek(scrubber_);
    scrubber_->setMaximum(playhead ? playhead->run().frameCount - 1 : 0);
    scrubber_->setValue(playhead ? playhead->loop().frame() : 0);
    const auto run = pane.run();
    scrubber_->present(run ? session_.findingsOf(*run) : nullptr, range,
                       playhead ? std::span(pane.sketch()->measurements()) : std::span<const Measurement>());
}

}  // namespace cathlens
