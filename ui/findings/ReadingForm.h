#pragma once

#include <QComboBox>
#include <QLineEdit>

#include "common/Widgets.h"
#include "session/Session.h"

namespace cathlens {

/// The study's readings, and the place to add one.
class ReadingForm : public QFrame {
    Q_OBJECT

public:
    explicit ReadingForm(Session& session);

private:
    void save();
    void listReadings();

    Session& session_;
    QLineEdit* reader_ = new QLineEdit;
    QLineEdit* total_ = new QLineEdit;
    QComboBox* vessels_ = new QComboBox;
    QLabel* readings_ = newParagraph("", {}, "readings");
    QLabel* complaint_ = newParagraph("warning", {}, "readingComplaint");
};

}  // namespace cathlens
