#pragma once

#include <QGridLayout>
#include <QToolButton>

#include "session/Session.h"

namespace cathlens {

/// A button for each view that voted, with its key frame and its probability.
class ViewVotes : public QWidget {
    Q_OBJECT

public:
    explicit ViewVotes(Session& session);

signals:
    void viewChosen(size_t run, int frame);

private:
    /// A run and its key frame.
    using View = std::pair<size_t, int>;

    void refresh();
    void list(const std::vector<View>& views);

    Session& session_;
    QGridLayout* layout_;
    std::vector<View> views_;
    std::vector<QToolButton*> buttons_;
    Job thumbnails_;
};

}  // namespace cathlens
