#include "meeting/DecisionForm.h"

#include "common/Theme.h"
#include "common/Widgets.h"
#include "language/Translation.h"
#include "presentation/CaseText.h"

namespace cathlens {
namespace {

// In both menus the first entry is "Not chosen".
template <typename Value>
std::optional<Value> valueIn(const QComboBox& menu) {
    return menu.currentIndex() > 0 ? std::optional(static_cast<Value>(menu.currentIndex() - 1)) : std::nullopt;
}

template <typename Value>
void showIn(QComboBox& menu, std::optional<Value> value) {
    menu.setCurrentIndex(value ? static_cast<int>(*value) + 1 : 0);
}

}  // namespace

DecisionForm::DecisionForm(Agenda& agenda)
    : agenda_(agenda),
      form_(newLayout<QFormLayout>(this, largeGap, gap)),
      therapy_(newChoice(therapies)),
      urgency_(newChoice(urgencies)),
      reason_(newLine(&Decision::reason)),
      owner_(newLine(&Decision::owner)),
      sign_(
          newButton({}, "signDecision", tr("The chair signs the decision. It can then be amended, but not changed."))),
      state_(newParagraph("note", {}, "state")) {
    setObjectName("decision");
    const auto addRow = [this](const QString& label, QWidget* editor, const char* name, const QString& purpose) {
        describe(*editor, name, purpose);
        form_->addRow(label, editor);
    };
    addRow(tr("Treatment"), therapy_, "therapy", tr("What the team decided"));
    form_->addRow(tr("Target vessels"), newTargets());
    addRow(tr("Urgency"), urgency_, "urgency", tr("How soon"));
    addRow(tr("Reason"), reason_, "reason", tr("Why the team decided so"));
    addRow(tr("Owner"), owner_, "owner", tr("Who sees to it"));
    addRow(tr("Chair"), EntryField::ofMeeting(agenda, &Meeting::chair), "chair",
           tr("Who signs this meeting's decisions"));
    addRow(tr("Attending"), EntryField::ofMeeting(agenda, &Meeting::attendees), "attendees",
           tr("Who attends, with commas between them"));
    addRow({}, voteWasVisible_, "voteVisible", tr("It is set for you once the vote has been on the meeting's screen"));
    addRow(tr("Why amended"), whyAmended_, "whyDecisionAmended", tr("Why the signed decision changes"));
    whyAmended_->setMaxLength(longestText);
    form_->addRow(sign_);
    form_->addRow(state_);
    setFocusProxy(therapy_);

    connect(voteWasVisible_, &QCheckBox::clicked, this, [this] { agenda_.draft(entered()); });
    connect(sign_, &QPushButton::clicked, this, [this] { agenda_.sign(entered(), whyAmended_->text()); });
    for (const auto signal : {&Agenda::caseChanged, &Agenda::decisionSigned}) {
        connect(&agenda, signal, whyAmended_, &QLineEdit::clear);
    }
    for (const auto signal : {&Agenda::caseChanged, &Agenda::recordsChanged}) {
        connect(&agenda, signal, this, &DecisionForm::refresh);
    }
    refresh();
}

QComboBox* DecisionForm::newChoice(std::span<const NamedValue> choices) {
    auto* menu = new QComboBox;
    menu->addItem(tr("Not chosen"));
    for (const NamedValue& choice : choices) {
        menu->addItem(QString::fromStdString(translated(choice.label)));
    }
    connect(menu, &QComboBox::activated, this, [this] { agenda_.draft(entered()); });
    return menu;
}

EntryField* DecisionForm::newLine(std::string Decision::* part) {
    return new EntryField(
        agenda_, [this, part] { return QString::fromStdString(stored().*part); },
        [this](const QString& /*text*/) { agenda_.draft(entered()); });
}

QLayout* DecisionForm::newTargets() {
    auto* row = newLayout<QHBoxLayout>(nullptr, 0, gap);
    for (size_t vessel = 0; vessel < targets_.size(); ++vessel) {
        const QString label = QString::fromStdString(translated(mainVessels.at(vessel).label));
        QCheckBox* box = targets_.at(vessel) = new QCheckBox(label);
        describe(*box, QString::fromUtf8(mainVessels.at(vessel).key), tr("Target vessel: %1").arg(label));
        connect(box, &QCheckBox::clicked, this, [this] { agenda_.draft(entered()); });
        row->addWidget(box);
    }
    return row;
}

Decision DecisionForm::stored() const {
    const SignedDecision* kept = agenda_.signedDecision();
    return (agenda_.current() ? agenda_.current()->item.draft : std::nullopt)
        .value_or(kept ? kept->decision : Decision());
}

Decision DecisionForm::entered() const {
    Decision decision{
        .therapy = valueIn<Therapy>(*therapy_),
        .urgency = valueIn<Urgency>(*urgency_),
        .reason = reason_->text().trimmed().toStdString(),
        .owner = owner_->text().trimmed().toStdString(),
        .voteWasVisible = voteWasVisible_->isEnabled() ? voteWasVisible_->isChecked() : stored().voteWasVisible};
    for (size_t vessel = 0; vessel < targets_.size(); ++vessel) {
        if (targets_.at(vessel)->isChecked()) {
            decision.targets.insert(static_cast<MainVessel>(vessel));
        }
    }
    return decision;
}

void DecisionForm::refresh() {
    const AgendaCase* subject = agenda_.current();
    const SignedDecision* kept = agenda_.signedDecision();
    const bool hasDraft = subject != nullptr && subject->item.draft.has_value();
    const Decision decision = stored();
    setEnabled(subject != nullptr);
    showIn(*therapy_, decision.therapy);
    showIn(*urgency_, decision.urgency);
    for (size_t vessel = 0; vessel < targets_.size(); ++vessel) {
        targets_.at(vessel)->setChecked(decision.targets.contains(static_cast<MainVessel>(vessel)));
    }
    // A vote that is shown after the signing had no part in it.
    const bool wasShown = agenda_.voteWasShown() && (kept == nullptr || hasDraft);
    voteWasVisible_->setChecked(decision.voteWasVisible || wasShown);
    voteWasVisible_->setEnabled(!wasShown);
    form_->setRowVisible(whyAmended_, kept != nullptr);
    sign_->setText(kept ? tr("Sign an amendment") : tr("Sign as the chair"));
    QString state = hasDraft ? tr("Saved, and not signed yet.") : "";
    if (kept) {
        state = tr("Signed by %1: %2.").arg(kept->meeting.chair, summaryOf(kept->decision)) +
                (hasDraft ? ' ' + tr("The changes above are not signed yet.") : "");
    }
    state_->setText(state);
}

}  // namespace cathlens
