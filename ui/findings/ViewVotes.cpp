#include "findings/ViewVotes.h"

#include "common/Theme.h"
#include "common/Widgets.h"
#include "viewer/Thumbnail.h"

namespace cathlens {
namespace {

constexpr int columns = 4;
constexpr int thumbnailSide = 58;

}  // namespace

ViewVotes::ViewVotes(Session& session) : session_(session), layout_(newLayout<QGridLayout>(this, 0, 2)) {
    layout_->setAlignment(Qt::AlignLeft);
    connect(&session, &Session::findingsChanged, this, &ViewVotes::refresh);
}

void ViewVotes::refresh() {
    const auto* vote = std::get_if<TreatmentVote>(&session_.findings().treatment);
    const std::span votes = vote ? std::span(vote->views) : std::span<const ViewVote>();
    std::vector<View> views(votes.size());
    std::ranges::transform(votes, views.begin(), [](const ViewVote& view) { return View(view.run, view.keyFrame); });
    if (views != views_) {
        list(views);
    }
    for (size_t index = 0; index < votes.size(); ++index) {
        const ViewVote& view = votes[index];
        const int percent = qRound(100 * view.cabgProbability);
        const QString choice = view.isForCabg() ? tr("CABG %1%").arg(percent) : tr("PCI %1%").arg(100 - percent);
        buttons_[index]->setText(tr("Run %1\n%2").arg(view.run + 1).arg(choice));
        describe(*buttons_[index], QString("view%1").arg(view.run + 1),
                 tr("Run %1 votes %2. Show what spoke for that in frame %3.")
                     .arg(view.run + 1)
                     .arg(choice)
                     .arg(view.keyFrame + 1));
    }
}

void ViewVotes::list(const std::vector<View>& views) {
    views_ = views;
    qDeleteAll(std::exchange(buttons_, {}));
    for (const View& view : views) {
        auto* button = new QToolButton;
        button->setProperty("role", "view");
        button->setToolButtonStyle(Qt::ToolButtonTextUnderIcon);
        button->setIconSize({thumbnailSide, thumbnailSide});
        QPixmap blank(button->iconSize());
        blank.fill(Qt::black);
        button->setIcon(blank);
        button->setFocusPolicy(Qt::TabFocus);
        connect(button, &QToolButton::clicked, this, [this, view] { emit viewChosen(view.first, view.second); });
        const auto position = static_cast<int>(buttons_.size());
        layout_->addWidget(buttons_.emplace_back(button), position / columns, position % columns);
    }
    thumbnails_.start({}, [this, views, runs = session_.study().runs, &frames = session_.frames(),
                           ratio = devicePixelRatioF()](const Job::Context& job) {
        for (size_t index = 0; index < views.size(); ++index) {
            job.progress.throwIfCancelled();
            const QImage image =
                thumbnailOf(frames, runs.at(views[index].first), views[index].second, thumbnailSide, ratio);
            job.deliver([this, index, image] { buttons_.at(index)->setIcon(QPixmap::fromImage(image)); });
        }
    });
}

}  // namespace cathlens
