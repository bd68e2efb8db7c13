#pragma once

#include <QComboBox>
#include <QLineEdit>

#include "common/Widgets.h"
#include "scoring/WorksheetPanel.h"

namespace cathlens {

/// The study's readings, and the signing of the reader's own.
class ReadingForm : public QFrame {
    Q_OBJECT

public:
    ReadingForm(Session& session, const WorksheetPanel& worksheet);

signals:
    void nameWanted();
    void worksheetWanted();
    void consensusWanted();

private:
    QLayout* newEntryRow();
    QLayout* newSigningRow();
    /// What is typed, and not yet in the assessment.
    void saveFields();
    void sign(bool thenMoveOn);
    void clearFields();
    void showHistory();
    void refreshEntry();
    void refreshReadings();

    Desk& desk_;
    const WorksheetPanel& worksheet_;
    QLabel* readings_ = newParagraph("", {}, "readings");
    QLabel* state_ = newParagraph("note", {}, "readingState");
    QComboBox* kind_ = new QComboBox;
    QLineEdit* total_ = new QLineEdit;
    QComboBox* vessels_ = new QComboBox;
    QLineEdit* whyNot_ = new QLineEdit;
    QLineEdit* whyAmended_ = new QLineEdit;
    QLabel* complaint_ = newParagraph("warning", {}, "readingComplaint");
    QAction* history_ = nullptr;
    QAction* consensus_ = nullptr;
    QAction* discard_ = nullptr;
    QAction* leave_ = nullptr;
};

}  // namespace cathlens
