#pragma once

#include "analysis/Wording.h"
#include "common/Widgets.h"

namespace cathlens {

/// One model's result with its caveats and source, or the reason why there is none.
class ResultCard : public QFrame {
    Q_OBJECT

public:
    ResultCard(const QString& objectName, const QString& heading);

    /// For what belongs to this result alone. It is hidden while there is no result.
    [[nodiscard]] QVBoxLayout& extras() const { return *extrasLayout_; }

    template <typename Result>
    void present(const Outcome<Result>& outcome, bool analysing) {
        if (const auto* result = std::get_if<Result>(&outcome)) {
            presentWording(wordingOf(*result));
        } else if (const auto* unavailable = std::get_if<Unavailable>(&outcome)) {
            presentWording({.notes = {unavailable->reason}});
        } else {
            presentWording({.notes = {(analysing ? tr("Analysing…") : tr("Not analysed.")).toStdString()}});
        }
    }

private:
    void presentWording(const Wording& wording);

    QLabel* headline_ = newLabel("headline", {}, "headline");
    QLabel* detail_ = newParagraph("", {}, "detail");
    QLabel* warnings_ = newParagraph("warning", {}, "warnings");
    QLabel* notes_ = newParagraph("note", {}, "notes");
    QWidget* extras_ = new QWidget;
    QVBoxLayout* extrasLayout_;
};

}  // namespace cathlens
