#pragma once

#include "common/Widgets.h"
#include "session/Session.h"

namespace cathlens {

/// The clinical values that the treatment classifier takes. Each is unknown until entered.
class PatientForm : public QWidget {
    Q_OBJECT

public:
    explicit PatientForm(Session& session);

private:
    QWidget* newYesOrNo(const ClinicalField& field);
    QWidget* newNumber(const ClinicalField& field);
    [[nodiscard]] std::optional<double> valueOf(const ClinicalField& field) const;
    void enter(const ClinicalField& field, std::optional<double> value);

    Session& session_;
    QLabel* complaint_ = newParagraph("warning");
};

}  // namespace cathlens
