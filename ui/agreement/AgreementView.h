#pragma once

#include <QComboBox>

#include "agreement/Comparison.h"
#include "session/Session.h"

namespace cathlens {

/// Compares any two of the readers and models, across the saved studies or an opened table.
class AgreementView : public QWidget {
    Q_OBJECT

public:
    explicit AgreementView(Session& session);

    void openTable(const std::filesystem::path& file);

signals:
    void problem(const QString& message);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void chooseTable();
    void reload();
    void present(ScoreTable scores);
    void compare();

    Session& session_;
    QComboBox* source_ = new QComboBox;
    QComboBox* reference_ = new QComboBox;
    QComboBox* other_ = new QComboBox;
    QLabel* advice_ = newParagraph("", {}, "advice");
    Comparison* comparison_ = new Comparison;
    ScoreTable scores_;
    ScoreTable openedTable_;
    /// The names last asked for, which are chosen again whenever the scores have them.
    QString preferredReference_;
    QString preferredOther_;
    Job reading_;
};

}  // namespace cathlens
