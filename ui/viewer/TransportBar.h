#pragma once

#include <QActionGroup>
#include <QComboBox>
#include <QLabel>

#include "viewer/PaneGrid.h"
#include "viewer/Scrubber.h"

namespace cathlens {

/// The controls and keys for playing, stepping and arranging the panes.
class TransportBar : public QWidget {
    Q_OBJECT

public:
    TransportBar(Session& session, PaneGrid& grid);

private:
    QAction* addCommand(const QString& name, const QString& text, const QKeySequence& key,
                        const std::function<void()>& command);
    void addStepping(QLayout& layout);
    void addPacing(QLayout& layout);
    void addLayouts(QLayout& layout);
    void chooseKeyFrame();
    /// The first call marks the start, the second the end, and the third clears both.
    void markRange();
    void refresh();

    Session& session_;
    PaneGrid& grid_;
    QAction* play_;
    QAction* range_;
    QActionGroup* layouts_ = new QActionGroup(this);
    Scrubber* scrubber_ = new Scrubber;
    QComboBox* speed_ = new QComboBox;
    QLabel* rate_;
    /// The range that the first call has left open at its end.
    std::optional<FrameRange> openRange_;
};

}  // namespace cathlens
