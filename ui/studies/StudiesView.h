#pragma once

#include <QComboBox>
#include <QLineEdit>

#include "archive/Catalogue.h"
#include "common/Widgets.h"
#include "session/Session.h"

namespace cathlens {

/// The archive's studies with their readings and results, and the reader's worklist.
class StudiesView : public QWidget {
    Q_OBJECT

public:
    StudiesView(Session& session, QMenu* archiveMenu);

    [[nodiscard]] std::optional<ListedStudy> selected() const;
    void openNextUnread();

signals:
    /// The reader has no study left in this round.
    void worklistEnded();

protected:
    void showEvent(QShowEvent* event) override;

private:
    void search();
    void present(std::vector<ListedStudy> studies);

    Session& session_;
    QLineEdit* words_ = new QLineEdit;
    QComboBox* only_ = new QComboBox;
    QComboBox* kind_ = new QComboBox;
    QComboBox* round_ = new QComboBox;
    QTableWidget* table_;
    QLabel* summary_ = newParagraph("note", {}, "studiesSummary");
    std::vector<ListedStudy> studies_;
    int searches_ = 0;
    /// The last study offered, if it did not open. The worklist goes on from there.
    std::optional<StudyId> skipped_;
};

}  // namespace cathlens
