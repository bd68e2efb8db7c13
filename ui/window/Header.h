#pragma once

#include <QFrame>
#include <QTabBar>

#include "session/Session.h"

namespace cathlens {

class ReaderControls;

/// The bar at the top of the window: where to go, whose study this is, what is under way, and who is reading.
class Header : public QFrame {
    Q_OBJECT

public:
    /// In the order of the tabs.
    enum class Page : std::uint8_t { studies, review, agreement, meeting };

    /// Each of `tools` gets a button at the end.
    Header(Session& session, QMenu* openMenu, const QList<QAction*>& tools);

    [[nodiscard]] Page page() const { return static_cast<Page>(tabs_->currentIndex()); }
    void choose(Page page) { tabs_->setCurrentIndex(static_cast<int>(page)); }
    void askForName();

signals:
    void pageChosen();
    void readerNamed();

private:
    QTabBar* tabs_ = new QTabBar;
    ReaderControls* reader_;
};

}  // namespace cathlens
