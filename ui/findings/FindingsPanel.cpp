#include "findings/FindingsPanel.h"

#include "common/Theme.h"
#include "findings/ViewVotes.h"

namespace cathlens {
namespace {

/// In the order of the menu.
constexpr std::array<std::optional<Dominance>, 3> dominances{std::nullopt, Dominance::right, Dominance::left};

}  // namespace

FindingsPanel::FindingsPanel(Session& session)
    : session_(session), lesions_(newLayout<QVBoxLayout>(nullptr, 0, smallGap)) {
    dominance_->addItems({tr("Dominance not chosen"), tr("Right dominant"), tr("Left dominant")});
    describe(*dominance_, "dominance", tr("Which artery gives the posterior descending"));
    describe(*analyse_, "analyse", tr("Carry on with the analysis"));
    describe(*packs_, "packs", tr("Download or add a model pack"));
    regression_->extras().addWidget(scale_);
    regression_->extras().addWidget(views_);
    auto* votes = new ViewVotes(session);
    treatment_->extras().addWidget(votes);
    draft_->extras().addLayout(lesions_);
    draft_->extras().addWidget(dominance_);

    auto* layout = newLayout<QVBoxLayout>(this, gap, gap);
    for (QWidget* part :
         std::initializer_list<QWidget*>{analyse_, regression_, packs_, treatment_, draft_, runsUsed_, runSources_}) {
        layout->addWidget(part);
    }
    layout->addStretch();

    connect(dominance_, &QComboBox::activated, this, [this](int index) {
        session_.amendReview([&](Review& review) { review.dominance = dominances.at(static_cast<size_t>(index)); });
    });
    connect(votes, &ViewVotes::viewChosen, this, &FindingsPanel::viewChosen);
    connect(analyse_, &QPushButton::clicked, &session, &Session::analyse);
    connect(packs_, &QPushButton::clicked, this, &FindingsPanel::modelsWanted);
    for (const auto signal : {&Session::findingsChanged, &Session::reviewChanged, &Session::activityChanged}) {
        connect(&session, signal, this, &FindingsPanel::refresh);
    }
    connect(&session, &Session::findingsChanged, this, &FindingsPanel::listLesions);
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
    packs_->setVisible(unavailable != nullptr && unavailable->needsPack);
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

void FindingsPanel::listLesions() {
    clearLayout(*lesions_);
    const auto* draft = std::get_if<Draft>(&session_.findings().draft);
    if (!draft) {
        return;
    }
    for (const auto& scored : draft->lesions) {
        auto* button = new QPushButton(QString::fromStdString(titleOf(scored) + '\n' + detailOf(scored)));
        button->setObjectName("lesion");
        button->setProperty("role", "row");
        button->setToolTip(tr("Show this drafted lesion"));
        button->setMinimumWidth(1);
        button->setFocusPolicy(Qt::TabFocus);
        connect(button, &QPushButton::clicked, this,
                [this, clearest = scored.lesion.clearest] { emit lesionChosen(clearest.run, clearest.frame); });
        lesions_->addWidget(button);
    }
}

}  // namespace cathlens
