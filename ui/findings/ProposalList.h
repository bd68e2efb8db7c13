#pragma once

#include <QTimer>

#include "findings/ProposalCard.h"
#include "session/Session.h"

namespace cathlens {

/// A card for each of the draft's proposals, which takes it into the reader's worksheet or keeps it out.
class ProposalList : public QWidget {
    Q_OBJECT

public:
    explicit ProposalList(Session& session);

signals:
    void chosen(const Proposal& proposal);
    void measureWanted(const Proposal& proposal);
    /// The index of the worksheet's lesion.
    void editWanted(size_t lesion);

private:
    using Decision = void (*)(const Proposal&, const Draft&, Assessment&);

    void refresh();
    void addNextCard();
    void fetchPictures();
    void showVerdicts();
    void decide(const Proposal& proposal, Decision decision);
    void edit(const Proposal& proposal);

    Session& session_;
    QVBoxLayout* layout_;
    std::vector<Proposal> proposals_;
    std::vector<ProposalCard*> cards_;
    /// Making them all at once would stall the loops.
    QTimer nextCard_;
    Job pictures_{Worker::Priority::background};
};

}  // namespace cathlens
