#include "findings/PatientForm.h"

#include <QComboBox>
#include <QFormLayout>
#include <QLineEdit>

#include "analysis/Treatment.h"
#include "common/Theme.h"
#include "findings/ResultCard.h"
#include "language/Translation.h"
#include "tables/Numbers.h"

namespace cathlens {

PatientForm::PatientForm(Session& session) : session_(session) {
    keepKeysIn(*this, KeptKeys::initials);
    auto* layout = newLayout<QFormLayout>(this, largeGap, gap);
    layout->addRow(
        newParagraph("note", tr("For the treatment prediction. Previous CABG also withholds the models' scores. "
                                "Every change is saved at once.")));
    for (const ClinicalField& field : clinicalFields) {
        QWidget* editor = field.isYesOrNo() ? newYesOrNo(field) : newNumber(field);
        const QString label = QString::fromStdString(translated(field.label));
        describe(*editor, QString::fromUtf8(field.key), label);
        layout->addRow(label, editor);
    }
    layout->addRow(complaint_);
    auto* vote = new ResultCard("voteSoFar", tr("PREDICTED TREATMENT"));
    layout->addRow(vote);
    for (const auto signal : {&Session::findingsChanged, &Session::activityChanged}) {
        connect(&session, signal, vote,
                [&session, vote] { vote->present(session.findings().treatment, session.activity().has_value()); });
    }
    connect(&session, &Session::studyChanged, complaint_, &QLabel::clear);
}

QWidget* PatientForm::newYesOrNo(const ClinicalField& field) {
    auto* answer = new QComboBox;
    answer->addItems({tr("Unknown"), tr("No"), tr("Yes")});
    connect(answer, &QComboBox::activated, this,
            [this, field](int index) { enter(field, index == 0 ? std::nullopt : std::optional(index - 1.0)); });
    connect(&session_, &Session::reviewChanged, answer,
            [this, field, answer] { answer->setCurrentIndex(qRound(valueOf(field).value_or(-1)) + 1); });
    return answer;
}

QWidget* PatientForm::newNumber(const ClinicalField& field) {
    auto* number = new QLineEdit;
    number->setPlaceholderText(tr("Unknown"));
    connect(number, &QLineEdit::editingFinished, this, [this, field, number] {
        if (!number->isModified()) {
            return;
        }
        const auto value = numberIn(number->text());
        const bool acceptable =
            value ? *value >= field.least && *value <= field.most : number->text().trimmed().isEmpty();
        enter(field, acceptable ? value : valueOf(field));
        if (!acceptable) {
            complaint_->setText(
                tr("%1: enter a number from %2 to %3.").arg(translated(field.label)).arg(field.least).arg(field.most));
        }
    });
    connect(&session_, &Session::reviewChanged, number, [this, field, number] {
        const auto value = valueOf(field);
        number->setText(value ? QString::number(*value) : QString());
    });
    return number;
}

std::optional<double> PatientForm::valueOf(const ClinicalField& field) const {
    const ClinicalValues values = withHeaderValues(session_.review().clinical, session_.study());
    return values.contains(field.item) ? std::optional(values.at(field.item)) : std::nullopt;
}

void PatientForm::enter(const ClinicalField& field, std::optional<double> value) {
    complaint_->clear();
    session_.amendReview([&](Review& review) {
        if (value) {
            review.clinical[field.item] = *value;
        } else {
            review.clinical.erase(field.item);
        }
    });
}

}  // namespace cathlens
