#include "findings/ProposalCard.h"

#include "common/Theme.h"

namespace cathlens {

ProposalCard::ProposalCard(const Proposal& proposal)
    : choices_(newLayout<QHBoxLayout>(nullptr, 0, smallGap)),
      accept_(newChoice(tr("Accept"), "accept", tr("Put it in your worksheet"), &ProposalCard::accepted)) {
    setObjectName("proposal");
    setProperty("role", "card");
    setCursor(Qt::PointingHandCursor);
    newChoice(tr("Edit"), "editProposal", tr("Put it in your worksheet, and open it there"), &ProposalCard::editWanted);
    reject_ = newChoice(tr("Reject"), "reject", tr("Keep it out of your worksheet"), &ProposalCard::rejected);
    if (proposal.contour) {
        newChoice(tr("Measure"), "measureProposal", tr("Show its edges and diameters, to check or correct them"),
                  &ProposalCard::measureWanted);
    }
    const QString title = QString::fromStdString(proposal.title);
    describe(*picture_, "lesion", tr("Show %1").arg(title));
    picture_->setProperty("role", "view");
    picture_->setFocusPolicy(Qt::TabFocus);
    picture_->setIconSize({pictureSide, pictureSide});
    connect(picture_, &QToolButton::clicked, this, &ProposalCard::chosen);

    auto* text = newLayout<QVBoxLayout>(nullptr, 0, 0);
    text->addWidget(newParagraph("strong", title, "proposalTitle"));
    text->addWidget(newParagraph("note", QString::fromStdString(proposal.detail), "proposalDetail"));
    text->addWidget(verdict_);
    text->addStretch();
    auto* layout = newLayout<QGridLayout>(this, gap, smallGap);
    layout->addWidget(picture_, 0, 0, Qt::AlignTop);
    layout->addLayout(text, 0, 1);
    layout->addLayout(choices_, 1, 0, 1, 2);
    layout->setColumnStretch(1, 1);
}

QToolButton* ProposalCard::newChoice(const QString& text, const QString& name, const QString& purpose,
                                     void (ProposalCard::*signal)()) {
    auto* button = new QToolButton(this);
    describe(*button, name, purpose);
    button->setText(text);
    button->setProperty("role", "choice");
    button->setFocusPolicy(Qt::TabFocus);
    button->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    connect(button, &QToolButton::clicked, this, signal);
    choices_->addWidget(button);
    return button;
}

void ProposalCard::present(const Verdict& verdict) {
    QString text = verdict.isRejected ? tr("Rejected") : QString();
    if (const auto lesion = verdict.counterpart) {
        text = (verdict.isAccepted ? tr("Accepted as lesion %1") : tr("Your lesion %1 lies there")).arg(*lesion + 1);
    }
    showText(*verdict_, text);
    accept_->setEnabled(!verdict.counterpart);
    // Turning down what a signed reading never held would only make an amendment of it.
    reject_->setEnabled(verdict.isAccepted || (!verdict.counterpart && !verdict.isRejected && !verdict.isSigned));
}

void ProposalCard::setPicture(const QImage& picture) {
    picture_->setIcon(QPixmap::fromImage(picture));
}

void ProposalCard::mousePressEvent(QMouseEvent* /*event*/) {
    emit chosen();
}

}  // namespace cathlens
