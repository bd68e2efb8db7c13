#include "findings/ProposalList.h"

#include "common/Theme.h"
#include "language/Translation.h"
#include "viewer/Thumbnail.h"

namespace cathlens {

ProposalList::ProposalList(Session& session) : session_(session), layout_(newLayout<QVBoxLayout>(this, 0, smallGap)) {
    connect(&session, &Session::findingsChanged, this, &ProposalList::refresh);
    connect(&session.desk(), &Desk::assessmentChanged, this, &ProposalList::showVerdicts);
    nextCard_.setInterval(std::chrono::milliseconds(50));
    connect(&nextCard_, &QTimer::timeout, this, &ProposalList::addNextCard);
}

void ProposalList::refresh() {
    const auto* draft = std::get_if<Draft>(&session_.findings().draft);
    auto proposals = draft ? proposalsOf(*draft, session_.study()) : std::vector<Proposal>();
    if (proposals != proposals_) {
        proposals_ = std::move(proposals);
        cards_.clear();
        clearLayout(*layout_);
        pictures_.cancel();
        nextCard_.start();
    }
    showVerdicts();
}

void ProposalList::addNextCard() {
    if (cards_.size() == proposals_.size()) {
        nextCard_.stop();
        fetchPictures();
        return;
    }
    const Proposal& proposal = proposals_[cards_.size()];
    auto* card = cards_.emplace_back(new ProposalCard(proposal));
    layout_->addWidget(card);
    connect(card, &ProposalCard::chosen, this, [this, proposal] { emit chosen(proposal); });
    connect(card, &ProposalCard::measureWanted, this, [this, proposal] { emit measureWanted(proposal); });
    connect(card, &ProposalCard::accepted, this, [this, proposal] { decide(proposal, accept); });
    connect(card, &ProposalCard::rejected, this, [this, proposal] { decide(proposal, reject); });
    connect(card, &ProposalCard::editWanted, this, [this, proposal] { edit(proposal); });
    showVerdicts();
}

void ProposalList::fetchPictures() {
    pictures_.start({}, [this, proposals = proposals_, runs = session_.study().runs, &frames = session_.frames(),
                         ratio = devicePixelRatioF()](const Job::Context& job) {
        for (size_t index = 0; index < proposals.size(); ++index) {
            job.progress.throwIfCancelled();
            const Pin& pin = proposals[index].pin;
            const QImage picture = thumbnailOf(frames, runs.at(proposals[index].run), pin.frame,
                                               ProposalCard::pictureSide, ratio, cv::Point2d(pin.x, pin.y));
            job.deliver([this, index, picture] { cards_.at(index)->setPicture(picture); });
        }
    });
}

void ProposalList::showVerdicts() {
    const Desk& desk = session_.desk();
    const Assessment& assessment = desk.assessment();
    for (size_t index = 0; index < cards_.size(); ++index) {
        const Proposal& proposal = proposals_[index];
        const auto lesion = counterpartOf(proposal, proposals_, assessment);
        cards_[index]->present({.counterpart = lesion,
                                .isAccepted = lesion && assessment.worksheet.lesions[*lesion].pin == proposal.pin,
                                .isRejected = isRejected(proposal, assessment),
                                .isSigned = desk.signedReading().has_value()});
    }
}

void ProposalList::decide(const Proposal& proposal, Decision decision) {
    const auto* draft = std::get_if<Draft>(&session_.findings().draft);
    if (!draft) {
        return;
    }
    Assessment outcome = session_.desk().latest();
    decision(proposal, *draft, outcome);
    if (decision == accept && !counterpartOf(proposal, proposals_, outcome)) {
        emit session_.problem(tr("A %1-dominant heart has no such segment. Change the worksheet's dominance first.")
                                  .arg(translated(nameOf(outcome.worksheet.dominance))));
        return;
    }
    session_.desk().edit(std::bind_front(decision, proposal, *draft));
}

void ProposalList::edit(const Proposal& proposal) {
    const Desk& desk = session_.desk();
    if (!counterpartOf(proposal, proposals_, desk.latest())) {
        decide(proposal, accept);
    }
    emit chosen(proposal);
    if (const auto lesion = counterpartOf(proposal, proposals_, desk.latest())) {
        emit editWanted(*lesion);
    }
}

}  // namespace cathlens
