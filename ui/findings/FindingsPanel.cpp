#include "findings/FindingsPanel.h"

#include "common/Theme.h"
#include "findings/ViewVotes.h"

namespace cathlens {
namespace {

/// In the order of the menu.
constexpr std::array<std::optional<Dominance>, 3> dominances{std::nullopt, Dominance::right, Dominance::left};

}  // namespace

FindingsPanel::FindingsPanel(Session& session) : session_(session), proposals_(new ProposalList(session)) {
    dominance_->addItems({tr("Dominance not chosen"), tr("Right dominant"), tr("Left dominant")});
    describe(*dominance_, "dominance", tr("Which artery gives the posterior descending"));
    describe(*analyse_, "analyse", tr("Carry on with the analysis"));
    describe(*packs_, "packs", tr("Download or add a model pack"));
    regression_->extras().addWidget(scale_);
    regression_->extras().addWidget(views_);
    auto* votes = new ViewVotes(session);
    treatment_->extras().addWidget(votes);
    draft_->extras().addWidget(dominance_);

    for (QWidget* part :
         std::initializer_list<QWidget*>{analyse_, disagreements_, draft_, proposals_, runsUsed_, runSources_}) {
        layout_->addWidget(part);
    }
    layout_->addStretch(1);
    placePredictions(/*aboveTheDraft=*/true);

    connect(dominance_, &QComboBox::activated, this, [this](int index) {
        session_.amendReview([&](Review& review) { review.dominance = dominances.at(static_cast<size_t>(index)); });
    });
    connect(votes, &ViewVotes::viewChosen, this, &FindingsPanel::viewChosen);
    connect(analyse_, &QPushButton::clicked, &session, &Session::analyse);
    connect(packs_, &QPushButton::clicked, this, &FindingsPanel::modelsWanted);
    for (const auto signal : {&Session::findingsChanged, &Session::reviewChanged, &Session::activityChanged}) {
        connect(&session, signal, this, &FindingsPanel::refresh);
    }
    connect(&session, &Session::findingsChanged, this, &FindingsPanel::showDisagreements);
}

void FindingsPanel::placePredictions(bool aboveTheDraft) {
    const QWidget* next = aboveTheDraft ? static_cast<QWidget*>(draft_) : runsUsed_;
    if (layout_->indexOf(treatment_) + 1 == layout_->indexOf(next)) {
        return;
    }
    for (QWidget* part : std::initializer_list<QWidget*>{regression_, packs_, treatment_}) {
        layout_->removeWidget(part);
        layout_->insertWidget(layout_->indexOf(next), part);
    }
}

void FindingsPanel::refresh() {
    const Findings& findings = session_.findings();
    const bool analysing = session_.activity().has_value();
    draft_->present(findings.draft, analysing);
    regression_->present(findings.regression, analysing);
    treatment_->present(findings.treatment, analysing);
    dominance_->setCurrentIndex(
        static_cast<int>(std::ranges::find(dominances, session_.review().dominance) - dominances.begin()));
    analyse_->setVisible(!analysing && (!findings.isComplete() || findings.runs.size() < session_.study().runs.size()));
    const auto* unavailable = std::get_if<Unavailable>(&findings.regression);
    const bool needsPack = unavailable != nullptr && unavailable->needsPack;
    packs_->setVisible(needsPack);
    placePredictions(!needsPack || !std::holds_alternative<Unavailable>(findings.treatment));
    if (const auto* regression = std::get_if<Regression>(&findings.regression)) {
        scale_->present(*regression);
        views_->setText(QString::fromStdString(estimatesByView(findings.runs)));
    }

    std::vector<size_t> used;
    for (size_t run = 0; run < findings.runs.size(); ++run) {
        if (findings.runs[run].isUsed()) {
            used.push_back(run);
        }
    }
    const bool known = !used.empty() && !std::holds_alternative<Pending>(findings.draft);
    showText(*runsUsed_, known ? tr("From %1.").arg(QString::fromStdString(runList(used))) : QString());
    showText(*runSources_, QString::fromStdString(findings.runSources ? sentenceOn(*findings.runSources) : ""));
}

void FindingsPanel::showDisagreements() {
    QStringList sentences;
    if (const auto reading = session_.desk().signedReading()) {
        std::ranges::transform(disagreementsWith(reading->assessment, session_.findings(), session_.study()),
                               std::back_inserter(sentences), QString::fromStdString);
    }
    showText(*disagreements_, sentences.join('\n'));
}

}  // namespace cathlens
