#include "findings/ReadingForm.h"

#include <QPushButton>

#include "common/Theme.h"
#include "tables/Numbers.h"

namespace cathlens {

ReadingForm::ReadingForm(Session& session) : session_(session) {
    setProperty("role", "card");
    auto* button = new QPushButton(tr("Save"));
    describe(*button, "saveReading", tr("Save this reading"));
    describe(*reader_, "reader", tr("The reader's name or initials"));
    describe(*total_, "total", tr("The reader's SYNTAX score"));
    reader_->setPlaceholderText(tr("Reader"));
    reader_->setMaxLength(80);
    total_->setPlaceholderText(tr("Score"));
    total_->setFixedWidth(64);

    auto* entry = newLayout<QHBoxLayout>(nullptr, 0, smallGap);
    entry->addWidget(reader_);
    entry->addWidget(total_);
    entry->addWidget(button);
    auto* layout = newLayout<QVBoxLayout>(this, largeGap, gap);
    layout->addWidget(newLabel("heading", tr("READERS' SYNTAX SCORES")));
    layout->addWidget(readings_);
    layout->addLayout(entry);
    layout->addWidget(complaint_);

    connect(button, &QPushButton::clicked, this, &ReadingForm::save);
    connect(total_, &QLineEdit::returnPressed, this, &ReadingForm::save);
    connect(reader_, &QLineEdit::returnPressed, total_, qOverload<>(&QWidget::setFocus));
    connect(&session, &Session::readingsChanged, this, &ReadingForm::listReadings);
    // The score stays until it is safe in the archive, and is never carried over to the next patient.
    connect(&session, &Session::readingSaved, total_, &QLineEdit::clear);
    connect(&session, &Session::studyChanged, total_, &QLineEdit::clear);
}

void ReadingForm::save() {
    const auto score = numberIn(total_->text());
    const auto total = score ? Points::exactly(*score) : std::nullopt;
    if (reader_->text().simplified().isEmpty()) {
        showText(*complaint_, tr("Enter the reader's name."));
        reader_->setFocus();
    } else if (!total) {
        showText(*complaint_, tr("Enter a score from 0 to %1, in whole or half points.").arg(Points::highestPlausible));
        total_->setFocus();
    } else {
        complaint_->hide();
        session_.saveReading(reader_->text().simplified(), *total);
    }
}

void ReadingForm::listReadings() {
    QStringList lines;
    for (const auto& [reader, total, savedAt] : session_.readings()) {
        lines << tr("%1: %2, %3 (saved %4)")
                     .arg(reader, total.text().c_str(), nameOf(bandOf(total)),
                          savedAt.toLocalTime().date().toString(Qt::ISODate));
    }
    showText(*readings_, lines.join('\n'));
    complaint_->hide();
}

}  // namespace cathlens
