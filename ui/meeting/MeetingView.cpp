#include "meeting/MeetingView.h"

#include <QFileDialog>
#include <QTabWidget>

#include "common/ActivityIndicator.h"
#include "common/Theme.h"
#include "common/Widgets.h"
#include "imaging/Labels.h"
#include "meeting/AgendaTable.h"
#include "meeting/CardForm.h"
#include "meeting/DecisionForm.h"
#include "meeting/MeetingBar.h"
#include "meeting/ReportMenu.h"
#include "session/Reporter.h"
#include "session/Session.h"

namespace cathlens {
namespace {

const char* const showsVoteKey = "meeting/showsVote";
const char* const hidesIdentityKey = "meeting/hidesIdentity";

}  // namespace

MeetingView::MeetingView(Session& session)
    : session_(session), agenda_(session.agenda()), pages_(new QStackedLayout(this)) {
    setObjectName("meeting");
    QTableWidget* table = newAgendaTable(agenda_);
    QLabel* hint =
        newParagraph("note", tr("The agenda is empty. Add cases below, or drop their folders here."), "agendaHint");
    auto* page = new QWidget;
    auto* layout = newLayout<QGridLayout>(page, largeGap, gap);
    layout->addWidget(new MeetingBar(session), 0, 0, 1, 2);
    layout->addWidget(table, 1, 0);
    layout->addWidget(hint, 2, 0);
    layout->addLayout(newCaseRow(), 3, 0);
    layout->addLayout(newPresentingRow(), 4, 0);
    layout->addWidget(newForms(), 1, 1, 4, 1);
    layout->setRowStretch(1, 1);
    QLabel* whenBlind = newLabel(
        "", tr("A meeting shows results and others' readings. Leave blind mode to prepare or hold one."), "blindHint");
    whenBlind->setAlignment(Qt::AlignCenter);
    pages_->addWidget(page);
    pages_->addWidget(whenBlind);
    setFocusProxy(table);

    connect(&agenda_, &Agenda::recordsChanged, hint, [this, hint] { hint->setVisible(agenda_.cases().empty()); });
    connect(&agenda_, &Agenda::recordsChanged, this, &MeetingView::noteDecisionsSeen);
    connect(&session.desk(), &Desk::readerChanged, this, &MeetingView::followReader);
    followReader();
}

void MeetingView::followReader() {
    const bool isBlind = session_.desk().reader().blind;
    pages_->setCurrentIndex(isBlind ? 1 : 0);
    if (isBlind && presenter_) {
        presenter_->close();
    }
    noteDecisionsSeen();
}

void MeetingView::noteDecisionsSeen() {
    const Reader& reader = session_.desk().reader();
    for (const AgendaCase& subject : agenda_.cases()) {
        const bool showsDecision =
            subject.item.draft || subject.dossier.record.decisionIn(agenda_.meeting().id) != nullptr;
        if (isVisible() && !reader.blind && showsDecision &&
            decisionsSeen_.emplace(reader.key(), subject.files.identity).second) {
            session_.desk().witness().note(subject.dossier.study, reader);
        }
    }
}

void MeetingView::showEvent(QShowEvent* /*event*/) {
    agenda_.refresh();
    agenda_.preparer().resume();
}

QWidget* MeetingView::forCase(QWidget* control) {
    control->setEnabled(false);
    connect(&agenda_, &Agenda::recordsChanged, control,
            [this, control] { control->setEnabled(agenda_.current() != nullptr); });
    return control;
}

QLayout* MeetingView::newCaseRow() {
    auto* sources = new QMenu(this);
    sources->addAction(tr("From a PACS…"), this, &MeetingView::pacsWanted);
    sources->addAction(tr("From a folder…"), this, [this] {
        if (const QString folder = QFileDialog::getExistingDirectory(this, tr("Add a folder's studies"));
            !folder.isEmpty()) {
            agenda_.add(std::vector<std::filesystem::path>{folder.toStdString()});
        }
    });
    sources->addAction(tr("The study that is open in Review"), this, [this] {
        const auto study = session_.studyId();
        study ? agenda_.add(std::vector{*study}) : emit session_.problem(tr("No study is open."));
    });
    auto* reports = new ReportMenu(
        session_,
        [this](const ReportMenu::UseOfCase& use) {
            if (const AgendaCase* subject = agenda_.current(); subject && session_.reporter().isReadyFor(*subject)) {
                use(subject->dossier);
            }
        },
        this);

    auto* row = newLayout<QHBoxLayout>(nullptr, 0, gap);
    row->addWidget(withMenu(newButton(tr("Add"), "add", tr("Add cases to the agenda")), sources));
    const auto addButton = [&](const QString& text, const char* name, const QString& purpose,
                               const std::function<void()>& act) {
        QPushButton* button = newButton(text, name, purpose);
        connect(button, &QPushButton::clicked, this, act);
        row->addWidget(forCase(button));
    };
    addButton(tr("Earlier"), "earlier", tr("Move the case up the agenda"), [this] { agenda_.move(-1); });
    addButton(tr("Later"), "later", tr("Move the case down the agenda"), [this] { agenda_.move(1); });
    addButton(tr("Remove"), "removeCase", tr("Take the case off the agenda. Its card stays."),
              [this] { agenda_.remove(); });
    row->addStretch();
    addButton(tr("Review and score"), "reviewCase", tr("Open the case in Review"),
              [this] { session_.reopen(agenda_.current()->id()); });
    row->addWidget(forCase(withMenu(newButton(tr("Report"), "report", tr("Save or send the case's report")), reports)));
    return row;
}

QLayout* MeetingView::newPresentingRow() {
    Preparer& preparer = agenda_.preparer();
    auto* activity = new ActivityIndicator(
        [this, &preparer] { agenda_.adding().step() ? agenda_.cancelAdding() : preparer.pause(); });
    QPushButton* resume = newButton(tr("Try again"), "resume", tr("Open and analyse the cases that are not ready"));
    QPushButton* start = newButton(tr("Present"), "present",
                                   tr("Show the cases full screen, on the second monitor if there is one (F5)"));
    start->setShortcut(Qt::Key_F5);
    start->setProperty("role", "main");
    describe(*showsVote_, "showsVote", tr("Each decision records whether the vote was shown (V)"));
    describe(*hidesIdentity_, "hidesIdentity", tr("Leave names, IDs and dates off the meeting's screen (H)"));

    auto* row = newLayout<QHBoxLayout>(nullptr, 0, largeGap);
    row->addWidget(activity);
    row->addWidget(resume);
    row->addStretch();
    for (const auto& [box, key, otherwise] :
         {std::tuple{showsVote_, showsVoteKey, true}, {hidesIdentity_, hidesIdentityKey, false}}) {
        box->setChecked(session_.preferences().value(key, otherwise));
        connect(box, &QCheckBox::toggled, this,
                [this, name = key](bool isOn) { session_.preferences().set(name, isOn); });
        connect(box, &QCheckBox::clicked, this, [this] {
            if (presenter_) {
                presenter_->setChoices(
                    {hidesIdentity_->isChecked(), showsVote_->isChecked(), presenter_->choices().showsOnlyLoops});
            }
        });
        row->addWidget(box);
    }
    row->addWidget(forCase(start));

    const auto showState = [this, &preparer, activity, resume] {
        activity->present(agenda_.adding().step() ? agenda_.adding().step() : preparer.analysis().step());
        resume->setVisible(std::ranges::any_of(agenda_.cases(), [&](const AgendaCase& subject) {
            return subject.stage == AgendaCase::Stage::failed || (subject.isPending() && preparer.isPaused());
        }));
    };
    for (const Job* job : {&agenda_.adding(), &preparer.analysis()}) {
        connect(job, &Job::stepChanged, this, showState);
    }
    connect(&agenda_, &Agenda::recordsChanged, this, showState);
    connect(resume, &QPushButton::clicked, &preparer, &Preparer::resume);
    connect(start, &QPushButton::clicked, this, &MeetingView::present);
    resume->hide();
    return row;
}

QWidget* MeetingView::newForms() {
    QLabel* patient = newParagraph("figure", {}, "caseName");
    QLabel* complaint = newParagraph("warning", {}, "meetingComplaint");
    auto* tabs = new QTabWidget;
    tabs->tabBar()->setObjectName("caseTabs");
    tabs->addTab(newColumnScroller(new CardForm(agenda_)), tr("Card"));
    tabs->addTab(newColumnScroller(new DecisionForm(agenda_)), tr("Decision"));
    auto* side = new QWidget;
    side->setFixedWidth(440);
    auto* layout = newLayout<QVBoxLayout>(side, 0, smallGap);
    layout->addWidget(patient);
    layout->addWidget(complaint);
    layout->addWidget(tabs, 1);
    patient->setIndent(largeGap);
    complaint->setIndent(largeGap);
    complaint->hide();

    for (const auto signal : {&Agenda::caseChanged, &Agenda::recordsChanged}) {
        connect(&agenda_, signal, patient, [this, patient] {
            patient->setText(agenda_.current() ? QString::fromStdString(studyLabel(agenda_.current()->dossier.study))
                                               : "");
        });
    }
    connect(&agenda_, &Agenda::refused, this, [this, complaint](const QString& reason) {
        showText(*complaint, reason);
        if (!isVisible() && !reason.isEmpty()) {
            emit session_.problem(reason);
        }
    });
    return side;
}

void MeetingView::present() {
    emit agenda_.entriesDue();
    if (!presenter_) {
        presenter_ = new Presenter(session_, {hidesIdentity_->isChecked(), showsVote_->isChecked()}, this);
        connect(presenter_, &Presenter::choicesChanged, this, [this] {
            hidesIdentity_->setChecked(presenter_->choices().hidesIdentity);
            showsVote_->setChecked(presenter_->choices().showsVote);
        });
    }
    presenter_->showOnBestScreen();
}

}  // namespace cathlens
