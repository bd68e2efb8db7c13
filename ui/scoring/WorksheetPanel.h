#pragma once

#include <QLineEdit>
#include <QTabBar>

#include "clinical/SyntaxScore.h"
#include "scoring/CoronaryDiagram.h"
#include "scoring/QuestionRow.h"
#include "session/Session.h"

namespace cathlens {

/// The reader's SYNTAX worksheet. The diagram and the questions work on the chosen lesion, on the one that is to come,
/// or on the diffuse disease.
class WorksheetPanel : public QWidget {
    Q_OBJECT

public:
    explicit WorksheetPanel(Session& session);

    void chooseLesion(size_t index);
    /// With the focus in the field for its segments.
    void beginLesion();
    void pinLesion(const Pin& pin);
    [[nodiscard]] bool hasRefusedSegments() const { return segments_->isModified(); }
    [[nodiscard]] bool hasLesionChosen() const { return lesion() != nullptr; }

signals:
    void pinWanted();
    void lesionChosen(const Pin& pin);

private:
    QLayout* newTopRow();
    QLayout* newSegmentRow();
    QWidget* newQuestions();

    [[nodiscard]] const Worksheet& worksheet() const { return desk_.assessment().worksheet; }
    /// Null unless one is chosen.
    [[nodiscard]] const Lesion* lesion() const;
    [[nodiscard]] std::set<Segment> chosenSegments() const;

    void edit(const std::function<void(Worksheet&)>& change);
    void editLesion(const std::function<void(Lesion&)>& change);
    void editSegments(const std::function<void(std::set<Segment>&)>& change);
    void chooseDominance(Dominance dominance);
    void takeTypedSegments();
    void startFromDraft();
    void choose(int tab);

    void refresh();
    void refreshTabs(const SyntaxScore& score);
    void refreshDraftButton();

    Session& session_;
    Desk& desk_;
    /// The lesion's position. Beyond the last is the one to come, and absent is the diffuse disease.
    std::optional<size_t> chosen_ = 0;
    /// About the last thing that the reader did.
    QString remark_;

    std::map<Dominance, QToolButton*> dominances_;
    QAction* undo_ = nullptr;
    QAction* redo_ = nullptr;
    QAction* pin_ = nullptr;
    QAction* remove_ = nullptr;
    QPushButton* fromDraft_ = nullptr;
    QLabel* total_ = newLabel("figure", {}, "worksheetTotal");
    QLabel* sums_ = newParagraph("note", {}, "sums");
    CoronaryDiagram* diagram_ = new CoronaryDiagram;
    QTabBar* tabs_ = new QTabBar;
    QLineEdit* segments_ = new QLineEdit;
    QLabel* advice_ = newParagraph("note");
    std::vector<QuestionRow*> questions_;
    QLabel* arithmetic_ = newParagraph("", {}, "arithmetic");
    QLabel* warnings_ = newParagraph("warning", {}, "worksheetWarnings");
};

}  // namespace cathlens
