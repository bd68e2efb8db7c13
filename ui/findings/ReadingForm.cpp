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
    total_->setFixedWidth(60);
    describe(*vessels_, "vessels",
             tr("How many of the LAD, circumflex and RCA are diseased. The left main counts as two."));
    vessels_->addItems({tr("Vessels?"), tr("1 vessel"), tr("2 vessels"), tr("3 vessels")});

    auto* entry = newLayout<QHBoxLayout>(nullptr, 0, smallGap);
    entry->addWidget(reader_);
    entry->addWidget(total_);
    entry->addWidget(vessels_);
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
    const auto clear = [this] {
        total_->clear();
        vessels_->setCurrentIndex(0);
    };
    connect(&session, &Session::readingSaved, this, clear);
    connect(&session, &Session::studyChanged, this, clear);
}

void ReadingForm::save() {
    const auto score = numberIn(total_->text());
    const auto total = score ? Points::exactly(*score) : std::nullopt;
    const int vessels = vessels_->currentIndex();
    if (reader_->text().simplified().isEmpty()) {
        showText(*complaint_, tr("Enter the reader's name."));
        reader_->setFocus();
    } else if (!total) {
        showText(*complaint_, tr("Enter a score from 0 to %1, in whole or half points.").arg(Points::highestPlausible));
        total_->setFocus();
    } else if (total->value() < vessels) {
        showText(*complaint_, tr("Each diseased vessel scores at least one point."));
    } else {
        complaint_->hide();
        session_.saveReading(reader_->text().simplified(), *total, vessels > 0 ? std::optional(vessels) : std::nullopt);
    }
}

void ReadingForm::listReadings() {
    QStringList lines;
    for (const auto& [reader, total, savedAt, vessels] : session_.readings()) {
        lines << tr("%1: %2, %3%4 (saved %5)")
                     .arg(reader, total.text().c_str(), nameOf(bandOf(total)),
                          vessels ? ", " + vessels_->itemText(*vessels) : QString(),
                          savedAt.toLocalTime().date().toString(Qt::ISODate));
    }
    showText(*readings_, lines.join('\n'));
    complaint_->hide();
}

}  // namespace cathlens
