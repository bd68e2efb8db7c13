#pragma once

#include <QComboBox>
#include <QPushButton>

#include "common/Theme.h"
#include "findings/ProposalList.h"
#include "findings/ResultCard.h"
#include "findings/ScoreScale.h"
#include "session/Session.h"

namespace cathlens {

/// What the models say about the study.
class FindingsPanel : public QWidget {
    Q_OBJECT

public:
    explicit FindingsPanel(Session& session);

    [[nodiscard]] const ProposalList* proposals() const { return proposals_; }

signals:
    void viewChosen(size_t run, int frame);
    void modelsWanted();

private:
    void placePredictions(bool aboveTheDraft);
    void refresh();
    void showDisagreements();

    Session& session_;
    QVBoxLayout* layout_ = newLayout<QVBoxLayout>(this, gap, gap);
    ResultCard* draft_ = new ResultCard("draft", tr("DRAFT SYNTAX SCORE"));
    ResultCard* regression_ = new ResultCard("regression", tr("PREDICTED SYNTAX SCORE"));
    ResultCard* treatment_ = new ResultCard("treatment", tr("PREDICTED TREATMENT"));
    ScoreScale* scale_ = new ScoreScale;
    QLabel* views_ = newParagraph("note", {}, "views");
    ProposalList* proposals_;
    QLabel* disagreements_ = newParagraph("warning", {}, "disagreements");
    QComboBox* dominance_ = new QComboBox;
    QLabel* runsUsed_ = newParagraph("note", {}, "runsUsed");
    QLabel* runSources_ = newParagraph("note", {}, "runSources");
    QPushButton* analyse_ = new QPushButton(tr("Analyse"));
    QPushButton* packs_ = new QPushButton(tr("Get a model…"));
};

}  // namespace cathlens
