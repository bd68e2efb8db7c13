#include "viewer/PriorRuns.h"

#include "common/Theme.h"
#include "common/Widgets.h"
#include "imaging/Labels.h"
#include "viewer/Thumbnail.h"

namespace cathlens {
namespace {

constexpr int thumbnailSide = 76;

}  // namespace

PriorRuns::PriorRuns(Session& session)
    : session_(session),
      heading_(newParagraph("heading", {}, "priorHeading")),
      grid_(newLayout<QGridLayout>(nullptr, 0, 0)) {
    auto* layout = newLayout<QVBoxLayout>(this, 0, smallGap);
    layout->addWidget(heading_);
    layout->addLayout(grid_);
    connect(&session.prior(), &PriorStudy::changed, this, &PriorRuns::showPrior);
    hide();
}

void PriorRuns::showPrior() {
    const Study& prior = session_.prior().study();
    clearLayout(*grid_);
    setVisible(!prior.runs.empty());
    heading_->setText(QString("%1: %2").arg(session_.prior().title(), QString::fromStdString(studyLabel(prior))));
    std::vector<QToolButton*> buttons;
    for (size_t run = 0; run < prior.runs.size(); ++run) {
        auto* button = buttons.emplace_back(new QToolButton);
        describe(*button, QString("prior%1").arg(run + 1), tr("Run %1 of the prior study").arg(run + 1));
        button->setText(
            QString::fromStdString(projectionOf(prior.runs[run]).value_or(tr("Run %1").arg(run + 1).toStdString())));
        button->setProperty("role", "view");
        button->setToolButtonStyle(Qt::ToolButtonTextUnderIcon);
        button->setIconSize({thumbnailSide, thumbnailSide});
        button->setFocusPolicy(Qt::TabFocus);
        connect(button, &QToolButton::clicked, this, [this, run] { emit runChosen(run); });
        grid_->addWidget(button, static_cast<int>(run / 2), static_cast<int>(run % 2));
    }
    thumbnails_.start({}, [buttons, runs = prior.runs, &frames = session_.frames(),
                           ratio = devicePixelRatioF()](const Job::Context& job) {
        for (size_t run = 0; run < runs.size(); ++run) {
            job.progress.throwIfCancelled();
            job.deliver([button = buttons[run],
                         image = thumbnailOf(frames, runs[run], runs[run].frameCount / 2, thumbnailSide, ratio)] {
                button->setIcon(QPixmap::fromImage(image));
            });
        }
    });
}

}  // namespace cathlens
