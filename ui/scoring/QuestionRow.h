#pragma once

#include <QCheckBox>

#include "clinical/Questions.h"
#include "common/Widgets.h"

namespace cathlens {

/// One question about a lesion, with its definition. It hides while it is not asked.
class QuestionRow : public QWidget {
    Q_OBJECT

public:
    explicit QuestionRow(const Question& question);

    /// Null for no lesion.
    void present(const Lesion* lesion, Dominance dominance);

signals:
    void answered(const std::string& answer);

private:
    void presentChoice(QToolButton& button, const std::string& choice) const;

    const Question& question_;
    QCheckBox* box_;
    QLabel* title_;
    /// Made once and relabelled, so that the focus and the Tab order stay.
    std::vector<QToolButton*> buttons_;
    std::vector<std::string> choices_;
};

}  // namespace cathlens
