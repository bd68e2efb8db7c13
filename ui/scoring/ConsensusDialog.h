#pragma once

#include <QComboBox>
#include <QDialog>

#include "common/Widgets.h"
#include "scoring/CoronaryDiagram.h"
#include "session/Session.h"

namespace cathlens {

/// Two readings side by side, with what differs. It stays open beside the loops while the reference is made of one of
/// them, and deletes itself on closing.
class ConsensusDialog : public QDialog {
    Q_OBJECT

public:
    /// The desk shows at least two readings.
    ConsensusDialog(Session& session, QWidget* owner);

signals:
    void referenceBegun();

private:
    struct Column {
        QComboBox* choice = new QComboBox;
        QLabel* score = newParagraph("strong");
        CoronaryDiagram* diagram = new CoronaryDiagram;
    };

    QWidget* newColumn(const Column& column, int position);
    [[nodiscard]] const Assessment& assessmentIn(const Column& column) const;
    void compare();

    Desk& desk_;
    std::vector<Reading> readings_;
    std::array<Column, 2> columns_;
    QTableWidget* differences_;
    QLabel* summary_ = newParagraph("note", {}, "consensusSummary");
};

}  // namespace cathlens
