#include "meeting/MeetingBar.h"

#include <QComboBox>
#include <QPushButton>

#include "common/FileChoice.h"
#include "common/Theme.h"
#include "common/Widgets.h"
#include "errors/InputError.h"
#include "meeting/EntryField.h"
#include "meeting/ReportMenu.h"
#include "presentation/CaseText.h"
#include "session/Reporter.h"
#include "session/Session.h"

namespace cathlens {

MeetingBar::MeetingBar(Session& session) : session_(session), agenda_(session.agenda()) {
    auto* chooser = new QComboBox;
    describe(*chooser, "meetings", tr("The meeting to show"));
    chooser->setPlaceholderText(tr("No meeting yet"));
    chooser->setFixedWidth(210);
    QPushButton* begin = newButton(tr("New"), "newMeeting", tr("Begin a meeting with an empty agenda"));
    auto* day = new EntryField(
        agenda_, [this] { return agenda_.meeting().day.toString(Qt::ISODate); },
        [this](const QString& text) {
            agenda_.amendMeeting([text](Meeting& meeting) {
                meeting.day = QDate::fromString(text, "yyyy-M-d");
                if (!meeting.day.isValid()) {
                    throw InputError(tr("Give the meeting's date as in 2026-03-31.").toStdString());
                }
            });
        });
    day->setFixedWidth(100);
    day->setPlaceholderText(tr("When signed"));

    auto* row = newLayout<QHBoxLayout>(this, 0, gap);
    row->addWidget(chooser);
    row->addWidget(begin);
    QList<QWidget*> ofMeeting;
    const auto addField = [&](const QString& label, QWidget* field, const char* name, const QString& purpose,
                              int stretch) {
        describe(*field, name, purpose);
        row->addWidget(newLabel("note", label));
        row->addWidget(ofMeeting.emplace_back(field), stretch);
    };
    addField(tr("Title"), EntryField::ofMeeting(agenda_, &Meeting::title), "meetingTitle", tr("The meeting's title"),
             2);
    addField(tr("Date"), day, "meetingDate",
             tr("As in 2026-03-31. If empty, it becomes the day of the first signature."), 0);
    addField(tr("Chair"), EntryField::ofMeeting(agenda_, &Meeting::chair), "meetingChair",
             tr("Who signs the decisions"), 2);
    addField(tr("Attending"), EntryField::ofMeeting(agenda_, &Meeting::attendees), "meetingAttendees",
             tr("Who attends, with commas between them"), 4);
    row->addWidget(ofMeeting.emplace_back(
        withMenu(newButton(tr("Minutes and more"), "closing", tr("What concerns the whole meeting")), newMenu())));

    connect(begin, &QPushButton::clicked, &agenda_, &Agenda::beginMeeting);
    connect(chooser, &QComboBox::activated, this,
            [this, chooser] { agenda_.choose(chooser->currentData().toLongLong()); });
    connect(&agenda_, &Agenda::recordsChanged, this,
            [this, chooser, ofMeeting, listed = std::vector<Meeting>()]() mutable {
                if (std::exchange(listed, agenda_.meetings()) != agenda_.meetings()) {
                    chooser->clear();
                    for (const Meeting& meeting : listed) {
                        chooser->addItem(nameOf(meeting), meeting.id);
                    }
                }
                chooser->setCurrentIndex(chooser->findData(agenda_.meeting().id));
                std::ranges::for_each(ofMeeting,
                                      [this](QWidget* control) { control->setEnabled(agenda_.meeting().id != 0); });
            });
}

QMenu* MeetingBar::newMenu() {
    auto* menu = new QMenu(this);
    menu->addAction(tr("Save the minutes as PDF…"), this, [this] {
        askWhereToSave(*this, tr("Save the minutes"), "minutes", "pdf", [this](const std::filesystem::path& file) {
            std::vector<Dossier> dossiers;
            std::ranges::transform(agenda_.cases(), std::back_inserter(dossiers), &AgendaCase::dossier);
            session_.reporter().saveMinutes(agenda_.meeting(), dossiers, file);
        });
    });
    menu->addMenu(newPacsMenu(
        session_, tr("Send the signed, unsent reports to"), [this](const PacsNode& node) { sendSignedReports(node); },
        menu));
    menu->addAction(tr("Export all decisions for training…"), this, [this] {
        const bool simulated = agenda_.current() != nullptr && agenda_.current()->dossier.study.simulated;
        askWhereToSave(*this, tr("Export the decisions"), "decisions", "csv",
                       std::bind_front(&Reporter::saveDecisions, &session_.reporter(), simulated));
    });
    menu->addSeparator();
    menu->addAction(tr("Delete the meeting…"), this, [this] {
        confirm(*this, tr("Delete this meeting with its agenda? The cases' cards stay."), tr("Delete"),
                [this] { agenda_.deleteMeeting(); });
    });
    return menu;
}

void MeetingBar::sendSignedReports(const PacsNode& node) {
    std::vector<Dossier> dossiers;
    for (const AgendaCase& subject : agenda_.cases()) {
        const SignedDecision* kept = subject.dossier.record.decisionIn(agenda_.meeting().id);
        if (kept && kept->version != subject.item.versionSent) {
            if (!session_.reporter().isReadyFor(subject)) {
                return;
            }
            dossiers.push_back(subject.dossier);
        }
    }
    if (dossiers.empty()) {
        emit session_.problem(tr("No signed decision is waiting to be sent."));
        return;
    }
    session_.reporter().send(dossiers, node);
}

}  // namespace cathlens
