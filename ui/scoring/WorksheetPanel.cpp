#include "scoring/WorksheetPanel.h"

#include <QPushButton>

#include "analysis/Proposals.h"
#include "clinical/Differences.h"
#include "clinical/Plausibility.h"
#include "common/Theme.h"
#include "language/Translation.h"
#include "presentation/ScoreText.h"

namespace cathlens {

WorksheetPanel::WorksheetPanel(Session& session) : session_(session), desk_(session.desk()) {
    describe(*tabs_, "lesions", tr("The lesions, with their points. A pinned one shows its frame."));
    tabs_->setProperty("role", "chips");
    tabs_->setExpanding(false);
    tabs_->setFocusPolicy(Qt::TabFocus);
    diagram_->setCursor(Qt::PointingHandCursor);
    diagram_->setMaximumHeight(250);

    auto* layout = newLayout<QVBoxLayout>(this, gap, smallGap);
    layout->addLayout(newTopRow());
    layout->addWidget(sums_);
    layout->addWidget(diagram_, 1);
    layout->addWidget(tabs_);
    layout->addLayout(newSegmentRow());
    layout->addWidget(newColumnScroller(newQuestions()), 1);
    layout->addWidget(warnings_);
    keepKeysIn(*this, KeptKeys::initialsAndMoves);

    connect(diagram_, &CoronaryDiagram::clicked, this, [this](Segment segment) {
        editSegments([segment](std::set<Segment>& segments) {
            if (segments.erase(segment) == 0) {
                segments.insert(segment);
            }
        });
    });
    connect(tabs_, &QTabBar::currentChanged, this, &WorksheetPanel::choose);
    connect(tabs_, &QTabBar::tabBarClicked, this, &WorksheetPanel::choose);
    connect(&desk_, &Desk::assessmentChanged, this, &WorksheetPanel::refresh);
    connect(&session, &Session::findingsChanged, this, &WorksheetPanel::refreshDraftButton);
    const auto startAfresh = [this] {
        chosen_ = 0;
        remark_.clear();
        segments_->setText({});
    };
    connect(&session, &Session::studyChanged, this, startAfresh);
    connect(&desk_, &Desk::readerChanged, this, startAfresh);
    refresh();
}

QLayout* WorksheetPanel::newTopRow() {
    auto* row = newLayout<QHBoxLayout>(nullptr, 0, 2);
    row->addWidget(total_, 1);
    row->addWidget(newLabel("note", tr("Dominance ")));
    for (const auto& [dominance, text] :
         {std::pair{Dominance::right, tr("Right")}, std::pair{Dominance::left, tr("Left")}}) {
        auto* button = dominances_[dominance] = new QToolButton(this);
        describe(*button, QString("%1Dominant").arg(nameOf(dominance)),
                 tr("The %1 coronary gives the posterior descending").arg(translated(nameOf(dominance))));
        button->setText(text);
        button->setProperty("role", "choice");
        button->setCheckable(true);
        button->setFocusPolicy(Qt::TabFocus);
        connect(button, &QToolButton::clicked, this, [this, chosen = dominance] { chooseDominance(chosen); });
        row->addWidget(button);
    }
    undo_ = newAction(*this, "undo", tr("Undo in the worksheet"), QKeySequence::Undo);
    redo_ = newAction(*this, "redo", tr("Redo"), tr("Ctrl+Shift+Z"));
    connect(undo_, &QAction::triggered, this, [this] {
        remark_.clear();
        desk_.undo();
    });
    connect(redo_, &QAction::triggered, &desk_, &Desk::redo);
    row->addWidget(newToolButton(undo_));
    row->addWidget(newToolButton(redo_));
    return row;
}

QLayout* WorksheetPanel::newSegmentRow() {
    describe(*segments_, "segments", tr("The segments' numbers, such as 6 7 9a"));
    segments_->setPlaceholderText(tr("Segments, such as 6 7"));
    pin_ = newAction(*this, "pin", tr("Pin the lesion: click on it in a loop, or press again for the pane's centre"),
                     Qt::Key_P);
    remove_ = newAction(*this, "remove", tr("Remove the lesion"), tr("Ctrl+Del"));
    connect(segments_, &QLineEdit::editingFinished, this, &WorksheetPanel::takeTypedSegments);
    // Out of the field, so that letters are keys again.
    connect(segments_, &QLineEdit::returnPressed, tabs_, qOverload<>(&QWidget::setFocus));
    connect(pin_, &QAction::triggered, this, &WorksheetPanel::pinWanted);
    connect(remove_, &QAction::triggered, this,
            [this] { editLesion([](Lesion& lesion) { lesion.segments.clear(); }); });

    auto* row = newLayout<QHBoxLayout>(nullptr, 0, 2);
    row->addWidget(segments_, 1);
    row->addWidget(newToolButton(pin_));
    row->addWidget(newToolButton(remove_));
    return row;
}

QWidget* WorksheetPanel::newQuestions() {
    auto* form = new QWidget;
    auto* layout = newLayout<QVBoxLayout>(form, 0, gap);
    fromDraft_ =
        newButton(tr("Start from the draft"), "fromDraft", tr("The reading then records that it began from a draft"));
    connect(fromDraft_, &QPushButton::clicked, this, &WorksheetPanel::startFromDraft);
    layout->addWidget(advice_);
    layout->addWidget(fromDraft_);
    for (const Question& question : lesionQuestions()) {
        layout->addWidget(questions_.emplace_back(new QuestionRow(question)));
        connect(questions_.back(), &QuestionRow::answered, this, [this, &question](const std::string& answer) {
            editLesion([&question, answer](Lesion& lesion) { question.answer(lesion, answer); });
        });
    }
    layout->addWidget(arithmetic_);
    layout->addStretch();
    return form;
}

const Lesion* WorksheetPanel::lesion() const {
    return chosen_ && *chosen_ < worksheet().lesions.size() ? &worksheet().lesions[*chosen_] : nullptr;
}

std::set<Segment> WorksheetPanel::chosenSegments() const {
    if (const Lesion* chosen = lesion()) {
        return chosen->segments;
    }
    return chosen_ ? std::set<Segment>() : worksheet().diffuse;
}

void WorksheetPanel::edit(const std::function<void(Worksheet&)>& change) {
    remark_.clear();
    desk_.edit([change](Assessment& assessment) {
        change(assessment.worksheet);
        assessment.worksheet = tidied(assessment.worksheet);
        assessment.kind = Assessment::Kind::worksheet;
    });
}

void WorksheetPanel::editLesion(const std::function<void(Lesion&)>& change) {
    if (chosen_) {
        // One that is left without segments is tidied away.
        edit([change, index = *chosen_](Worksheet& worksheet) {
            change(index < worksheet.lesions.size() ? worksheet.lesions[index] : worksheet.lesions.emplace_back());
        });
    }
}

void WorksheetPanel::editSegments(const std::function<void(std::set<Segment>&)>& change) {
    segments_->setModified(false);
    if (chosen_) {
        editLesion([change](Lesion& lesion) { change(lesion.segments); });
    } else {
        edit([change](Worksheet& worksheet) { change(worksheet.diffuse); });
    }
}

void WorksheetPanel::chooseDominance(Dominance dominance) {
    std::set<Segment> lost = worksheet().diffuse;
    for (const Lesion& each : worksheet().lesions) {
        lost.insert(each.segments.begin(), each.segments.end());
    }
    std::erase_if(lost, [&](Segment segment) { return weightOf(segment, dominance).has_value(); });
    remark_ = lost.empty() ? ""
                           : tr("Removed, as a %1-dominant heart has none: %2. Undo brings them back.")
                                 .arg(translated(nameOf(dominance)), listOf(lost).c_str());
    desk_.edit([dominance](Assessment& assessment) {
        assessment.kind = Assessment::Kind::worksheet;
        assessment.hasDominance = true;
        assessment.worksheet.dominance = dominance;
        assessment.worksheet = tidied(assessment.worksheet);
    });
}

void WorksheetPanel::takeTypedSegments() {
    if (!segments_->isModified()) {
        return;
    }
    std::set<Segment> typed;
    for (const QString& number : segments_->text().toLower().split(QRegularExpression("[ ,;+]"), Qt::SkipEmptyParts)) {
        const auto segment = segmentNumbered(number.toStdString());
        if (!segment || !weightOf(*segment, worksheet().dominance)) {
            remark_ =
                tr("A %1-dominant heart has no segment %2.").arg(translated(nameOf(worksheet().dominance)), number);
            refresh();
            return;
        }
        typed.insert(*segment);
    }
    editSegments([typed](std::set<Segment>& segments) { segments = typed; });
}

void WorksheetPanel::chooseLesion(size_t index) {
    chosen_ = index;
    segments_->setModified(false);
    refresh();
}

void WorksheetPanel::beginLesion() {
    chooseLesion(desk_.latest().worksheet.lesions.size());
    segments_->setFocus();
}

void WorksheetPanel::pinLesion(const Pin& pin) {
    editLesion([pin](Lesion& lesion) { lesion.pin = pin; });
}

void WorksheetPanel::startFromDraft() {
    if (const auto* draft = std::get_if<Draft>(&session_.findings().draft)) {
        chosen_ = 0;
        desk_.edit(std::bind_front(acceptScored, proposalsOf(*draft, session_.study()), *draft));
    }
}

void WorksheetPanel::choose(int tab) {
    if (tab < 0) {
        return;
    }
    chosen_ =
        std::cmp_greater(tab, worksheet().lesions.size()) ? std::nullopt : std::optional(static_cast<size_t>(tab));
    if (std::cmp_equal(tab, worksheet().lesions.size())) {
        chosen_ = desk_.latest().worksheet.lesions.size();  // Beyond one that is still being saved.
    }
    segments_->setModified(false);
    refresh();
    if (const auto pin = lesion() ? lesion()->pin : std::nullopt) {
        emit lesionChosen(*pin);
    }
}

void WorksheetPanel::refresh() {
    const Assessment& assessment = desk_.assessment();
    const SyntaxScore score = scoreOf(worksheet());
    const bool isBegun = assessment.hasDominance || worksheet() != Worksheet();
    if (chosen_) {
        chosen_ = std::min(*chosen_, desk_.latest().worksheet.lesions.size());
    }
    total_->setText(isBegun ? scoreText(score.total) : tr("Not begun"));
    sums_->setText(assessment.hasDominance
                       ? sumsText(score)
                       : tr("%1 Dominance is not chosen.").arg(isBegun ? sumsText(score) : "").trimmed());
    for (const auto& [dominance, button] : dominances_) {
        button->setChecked(assessment.hasDominance && dominance == worksheet().dominance);
    }
    undo_->setEnabled(desk_.canUndo());
    redo_->setEnabled(desk_.canRedo());
    pin_->setEnabled(hasLesionChosen());
    remove_->setEnabled(hasLesionChosen());

    diagram_->present(worksheet(), chosenSegments());
    refreshTabs(score);
    if (!segments_->isModified()) {
        segments_->setText(chosenSegments().empty() ? "" : QString::fromStdString(listOf(chosenSegments())));
    }
    const QString ofLesion =
        tr("Click the segments of a lesion: a narrowing of 50% or more, in a vessel of 1.5 mm or more. "
           "Narrowings less than three vessel widths apart are one lesion.");
    const QString ofDiffuse = tr("Click each segment of which three quarters is under 2 mm wide. Each scores 1.");
    advice_->setText(chosen_ ? ofLesion : ofDiffuse);
    advice_->setHidden(hasLesionChosen());
    refreshDraftButton();
    for (QuestionRow* question : questions_) {
        question->present(lesion(), worksheet().dominance);
    }
    showText(*arithmetic_, hasLesionChosen() ? arithmeticText(score.lesions.at(chosen_.value_or(0))) : "");

    QStringList warnings(remark_.isEmpty() ? 0 : 1, remark_);
    std::ranges::transform(warningsAbout(worksheet()), std::back_inserter(warnings), QString::fromStdString);
    showText(*warnings_, warnings.join('\n'));
}

void WorksheetPanel::refreshTabs(const SyntaxScore& score) {
    QStringList titles;
    for (const LesionScore& each : score.lesions) {
        titles << tr("#%1: %2").arg(titles.size() + 1).arg(each.total.value());
    }
    titles << tr("+ Lesion") << tr("Diffuse: %1").arg(score.diffuse.value());
    const QSignalBlocker notTheReadersChoice(tabs_);
    while (tabs_->count() != titles.size()) {
        tabs_->count() < titles.size() ? void(tabs_->addTab({})) : tabs_->removeTab(0);
    }
    for (int tab = 0; tab < titles.size(); ++tab) {
        tabs_->setTabText(tab, titles[tab]);
    }
    tabs_->setCurrentIndex(chosen_ ? static_cast<int>(std::min(*chosen_, score.lesions.size())) : tabs_->count() - 1);
}

void WorksheetPanel::refreshDraftButton() {
    fromDraft_->setVisible(chosen_ && worksheet().lesions.empty() &&
                           std::holds_alternative<Draft>(session_.findings().draft));
}

}  // namespace cathlens
