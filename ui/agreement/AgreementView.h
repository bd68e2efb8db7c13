#pragma once

#include <QCheckBox>
#include <QComboBox>

#include "agreement/Comparison.h"
#include "session/Session.h"

namespace cathlens {

/// Compares any two of the readers and models, across the saved studies or an opened table.
class AgreementView : public QWidget {
    Q_OBJECT

public:
    explicit AgreementView(Session& session);

    /// Compares its readers, without saving them.
    void openTable(const std::filesystem::path& file);
    /// Into the archive, after a preview.
    void importTable(const std::filesystem::path& file);
    void exportTo(const std::filesystem::path& folder, bool withNames);

protected:
    void showEvent(QShowEvent* event) override;

private:
    QLayout* newChoices();
    QLayout* newFilters();
    QMenu* newFileMenu();
    /// Says why not, for a blind reader.
    bool mayReadTables();
    void followReader();
    void reload();
    void present(std::shared_ptr<const ScoreTable> scores);
    void compare();
    void advise(const QString& advice);
    [[nodiscard]] ScoreTable::Selection selection() const {
        return {aboveZero_->isChecked(), withDrafted_->isChecked()};
    }

    Session& session_;
    QComboBox* source_ = new QComboBox;
    QComboBox* reference_ = new QComboBox;
    QComboBox* other_ = new QComboBox;
    QComboBox* side_ = new QComboBox;
    QCheckBox* blindOnly_ = new QCheckBox(tr("Blind readings only"));
    QCheckBox* aboveZero_ = new QCheckBox(tr("Reference above zero"));
    QCheckBox* withDrafted_ = new QCheckBox(tr("Include readings that began from the model's draft"));
    QLabel* scope_ = newParagraph("note", {}, "scope");
    QLabel* advice_ = newParagraph("", {}, "advice");
    Comparison* comparison_ = new Comparison;

    std::shared_ptr<const ScoreTable> scores_ = std::make_shared<ScoreTable>();
    std::shared_ptr<const ScoreTable> openedTable_;
    /// Null while there is nothing to compare.
    std::shared_ptr<const AgreementOverview> overview_;
    /// The names last asked for, which are chosen again whenever the scores have them.
    QString preferredReference_;
    QString preferredOther_;
    int loads_ = 0;
    Job reading_;
    Job comparing_;
    Job exporting_;
};

}  // namespace cathlens
