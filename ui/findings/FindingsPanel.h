#pragma once

#include <QComboBox>
#include <QPushButton>

#include "findings/ResultCard.h"
#include "findings/ScoreScale.h"
#include "session/Session.h"

namespace cathlens {

/// What the models say about the study.
class FindingsPanel : public QWidget {
    Q_OBJECT

public:
    explicit FindingsPanel(Session& session);

signals:
    void lesionChosen(size_t run, int frame);
    void viewChosen(size_t run, int frame);
    void modelsWanted();

private:
    void refresh();
    void listLesions();

    Session& session_;
    ResultCard* draft_ = new ResultCard("draft", tr("DRAFT SYNTAX SCORE"));
    ResultCard* regression_ = new ResultCard("regression", tr("PREDICTED SYNTAX SCORE"));
    ResultCard* treatment_ = new ResultCard("treatment", tr("PREDICTED TREATMENT"));
    ScoreScale* scale_ = new ScoreScale;
    QLabel* views_ = newParagraph("note", {}, "views");
    QVBoxLayout* lesions_;
    QComboBox* dominance_ = new QComboBox;
    QLabel* runsUsed_ = newParagraph("note", {}, "runsUsed");
    QLabel* runSources_ = newParagraph("note", {}, "runSources");
    QPushButton* analyse_ = new QPushButton(tr("Analyse"));
    QPushButton* packs_ = new QPushButton(tr("Get a model…"));
};

}  // namespace cathlens
