#pragma once

#include <QPushButton>

#include "analysis/Proposals.h"
#include "common/Widgets.h"

namespace cathlens {

/// A drafted lesion or a possible occlusion, and what the reader has made of it.
class ProposalCard : public QFrame {
    Q_OBJECT

public:
    static constexpr int pictureSide = 64;

    explicit ProposalCard(const Proposal& proposal);

    struct Verdict {
        /// The worksheet's lesion that answers it, and whether that came from this proposal.
        std::optional<size_t> counterpart;
        bool isAccepted = false;
        bool isRejected = false;
        bool isSigned = false;
    };

    void present(const Verdict& verdict);
    void setPicture(const QImage& picture);

signals:
    void chosen();
    void accepted();
    void editWanted();
    void rejected();
    void measureWanted();

protected:
    void mousePressEvent(QMouseEvent* event) override;

private:
    QToolButton* newChoice(const QString& text, const QString& name, const QString& purpose,
                           void (ProposalCard::*signal)());

    QHBoxLayout* choices_;
    QToolButton* picture_ = new QToolButton;
    QLabel* verdict_ = newParagraph("", {}, "verdict");
    QToolButton* accept_;
    QToolButton* reject_ = nullptr;
};

}  // namespace cathlens
