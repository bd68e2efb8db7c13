#include "session/Agenda.h"

#include "archive/Cards.h"
#include "errors/InputError.h"
#include "presentation/CaseText.h"
#include "session/FileFaults.h"
#include "session/KeptStudies.h"
#include "session/Session.h"

namespace cathlens {
namespace {

MeetingId newMeeting(Archive& archive) {
    return addMeeting(archive, Agenda::tr("Heart team"));
}

bool isOver(Archive& archive, MeetingId meeting) {
    const QDate day = meetingNumbered(archive, meeting).day;
    return day.isValid() && day < QDate::currentDate() &&
           std::ranges::any_of(
               agendaOf(archive, meeting),
               [&](const AgendaItem& item) {
                   return CaseRecord{.decisions = decisionsOn(archive, item.study)}.decisionIn(meeting) != nullptr;
               });
}

}  // namespace

struct Agenda::Records {
    std::vector<Meeting> meetings;
    Meeting meeting;
    std::vector<AgendaCase> cases;
    PackDigests packs;

    /// Of that meeting, or else of the latest.
    Records(Archive& archive, MeetingId wanted, const ModelRequest& models) : meetings(meetingsIn(archive)) {
        if (meetings.empty()) {
            return;
        }
        const auto found = std::ranges::find(meetings, wanted, &Meeting::id);
        meeting = found == meetings.end() ? meetings.front() : *found;
        for (const AgendaItem& item : agendaOf(archive, meeting.id)) {
            AgendaCase& subject = cases.emplace_back(item, filesOf(archive, item.study));
            subject.dossier.record = recordOf(archive, item.study);
            subject.dossier.study = headingOf(archive, item.study);
        }
        if (!cases.empty()) {
            packs = packsInUse(models, cases.front().dossier.study.simulated);
        }
    }
};

Agenda::Agenda(Session& session) : session_(session), preparer_(session, cases_) {
    for (const auto signal : {&Session::scoresChanged, &Session::reviewChanged}) {
        connect(&session, signal, this, [this] {
            if (requests_ > 0) {
                refresh();
            }
        });
    }
    // While a change is being saved, the records here are behind the forms. Its answer brings both up to date.
    connect(&preparer_, &Preparer::progressed, this, [this] {
        if (answered_ == requests_) {
            emit recordsChanged();
        }
    });
    connect(&adding_, &Job::failed, &session_, &Session::problem);
}

const SignedDecision* Agenda::signedDecision() const {
    return current() ? current()->dossier.record.decisionIn(meeting_.id) : nullptr;
}

void Agenda::apply(Change change, std::function<void()> then) {
    const int number = ++requests_;
    const auto task = [this, change = std::move(change), then = std::move(then), wanted = wanted_, number,
                       position = position_, models = session_.modelRequest()](Archive& archive) -> ArchiveLink::Reply {
        const auto known = meetingsIn(archive);
        const MeetingId before = wanted != 0 || known.empty() ? wanted : known.front().id;
        MeetingId meeting = before;
        QString refusal;
        try {
            archive.transaction([&] { change(archive, meeting); });
        } catch (const InputError& error) {
            refusal = error.what();
            meeting = before;
        }
        return [this, then, refusal, number, position, before, meeting, records = Records(archive, meeting, models)] {
            answered_ = number;
            wanted_ = meeting == before ? wanted_ : meeting;
            // An earlier answer would undo, on screen, what has been entered since.
            if (number == requests_) {
                meeting == wanted_ || wanted_ == 0 ? adopt(records) : refresh();
            }
            if (!refusal.isEmpty()) {
                emit refused(position == position_
                                 ? refusal
                                 : tr("Not saved for case %1. %2").arg(QString::number(position + 1), refusal));
            } else if (then) {
                then();
            }
        };
    };
    session_.archive().run(task, [this, number] {
        answered_ = number;
        emit recordsChanged();
        emit refused(session_.archive().advice());
    });
}

void Agenda::applyToCase(const std::function<void(Archive&, MeetingId, StudyId)>& change, std::function<void()> then) {
    if (const AgendaCase* subject = current()) {
        apply([change, meeting = meeting_.id, study = subject->id()](Archive& archive,
                                                                     MeetingId&) { change(archive, meeting, study); },
              std::move(then));
    }
}

void Agenda::adopt(Records records) {
    const StudyId shown = current() ? current()->id() : 0;
    const bool isSameMeeting = records.meeting.id == meeting_.id;
    for (AgendaCase& subject : records.cases) {
        const auto known = std::ranges::find(cases_, subject.files, &AgendaCase::files);
        if (known != cases_.end() && known->id() == subject.id()) {
            known->item = subject.item;
            known->dossier.record = subject.dossier.record;
            subject = *known;
        }
    }
    meetings_ = std::move(records.meetings);
    meeting_ = records.meeting;
    wanted_ = meeting_.id;
    cases_ = std::move(records.cases);
    const auto same = std::ranges::find(cases_, shown, &AgendaCase::id);
    const size_t nearest = cases_.empty() || !isSameMeeting ? 0 : std::min(position_, cases_.size() - 1);
    position_ = same != cases_.end() && isSameMeeting ? static_cast<size_t>(same - cases_.begin()) : nearest;
    preparer_.hurry(position_);
    preparer_.review(records.packs);
    if (!isSameMeeting || same == cases_.end()) {
        emit caseChanged();
    }
    emit recordsChanged();
}

void Agenda::refresh() {
    apply([](Archive& /*archive*/, MeetingId& /*meeting*/) {});
}

void Agenda::choose(MeetingId meeting) {
    emit entriesDue();
    wanted_ = meeting;
    refresh();
}

void Agenda::goTo(size_t position) {
    if (position < cases_.size() && position != position_) {
        emit entriesDue();
        position_ = position;
        preparer_.hurry(position);
        emit caseChanged();
        emit refused({});
    }
}

void Agenda::beginMeeting() {
    emit entriesDue();
    apply([](Archive& archive, MeetingId& meeting) { meeting = newMeeting(archive); });
}

void Agenda::deleteMeeting() {
    apply([id = meeting_.id](Archive& archive, MeetingId& /*meeting*/) { cathlens::deleteMeeting(archive, id); });
}

void Agenda::amendMeeting(const std::function<void(Meeting&)>& amend) {
    emit refused({});
    apply([amend, id = meeting_.id](Archive& archive, MeetingId& /*meeting*/) {
        cathlens::amendMeeting(archive, id, amend);
    });
}

void Agenda::addFrom(const std::function<std::vector<StudyId>(Archive&)>& find) {
    emit entriesDue();
    emit refused({});
    struct Outcome {
        QString message;
        bool leftAMeeting = false;
    };
    const auto outcome = std::make_shared<Outcome>();
    apply(
        [find, outcome](Archive& archive, MeetingId& id) {
            outcome->leftAMeeting = id != 0 && isOver(archive, id);
            id = id == 0 || outcome->leftAMeeting ? newMeeting(archive) : id;
            for (const StudyId study : find(archive)) {
                addToAgenda(archive, id, study);
            }
            outcome->message =
                tr("Cases on the agenda of %1: %2.")
                    .arg(nameOf(meetingNumbered(archive, id)), QString::number(agendaOf(archive, id).size()));
        },
        [this, outcome] {
            outcome->leftAMeeting ? emit session_.problem(tr("That meeting is over, so a new one was begun."))
                                  : emit added(outcome->message);
        });
}

void Agenda::add(const std::vector<StudyId>& studies) {
    addFrom([studies](Archive& /*archive*/) { return studies; });
}

void Agenda::add(const std::vector<std::filesystem::path>& paths) {
    // Starting anew cancels the search before, so its paths are searched again.
    pathsToAdd_ = adding_.step() ? pathsToAdd_ : decltype(pathsToAdd_)();
    pathsToAdd_.insert(pathsToAdd_.end(), paths.begin(), paths.end());
    adding_.start(
        tr("Opening"), [this, all = pathsToAdd_, program = session_.setup().decoderProgram](const Job::Context& job) {
            Decoder decoder(program, job.progress.stopToken());
            const FoundStudies found = findStudies(all, decoder, job.progress);
            if (found.studies.empty()) {
                throw InputError((tr("No angiogram was found there.") + firstFew(found.skipped)).toStdString());
            }
            job.deliver([this, found] {
                addFrom([found](Archive& archive) { return recordFound(archive, found); });
                if (const QString faults = faultsIn(found); !faults.isEmpty()) {
                    emit session_.problem(faults);
                }
            });
        });
}

void Agenda::remove() {
    emit entriesDue();
    applyToCase(removeFromAgenda);
}

void Agenda::move(int offset) {
    applyToCase([offset](Archive& archive, MeetingId meeting, StudyId study) {
        moveOnAgenda(archive, meeting, study, offset);
    });
}

void Agenda::enter(const CardField& field, const QString& text) {
    emit refused({});
    applyToCase([&field, text](Archive& archive, MeetingId /*meeting*/,
                               StudyId study) { enterOnCard(archive, study, field, text.toStdString()); },
                [this] { session_.refreshReview(); });
}

void Agenda::draft(const Decision& decision) {
    emit refused({});
    const SignedDecision* kept = signedDecision();
    const auto unsignedPart = kept && kept->decision == decision ? std::nullopt : std::optional(decision);
    applyToCase([unsignedPart](Archive& archive, MeetingId meeting, StudyId study) {
        saveDraft(archive, meeting, study, unsignedPart);
    });
}

void Agenda::sign(Decision decision, const QString& whyAmended) {
    if (!current()) {
        return;
    }
    emit refused({});
    emit entriesDue();
    decision.voteWasVisible = decision.voteWasVisible || voteWasShown();
    const SignedDecision* kept = signedDecision();
    applyToCase(
        [signOff = SignOff{decision, {}, kept ? kept->version : 0, whyAmended}, study = current()->dossier.study](
            Archive& archive, MeetingId meeting, StudyId id) mutable {
            signOff.basis = basisOf({recordOf(archive, id), study});
            signDecision(archive, meeting, id, signOff);
        },
        [this] { emit decisionSigned(); });
}

void Agenda::notePresented(bool withVote) {
    const auto [noted, isNew] = presented_.try_emplace(showingOfCurrent(), false);
    if (isNew) {
        session_.desk().witness().note(current()->dossier.study, session_.desk().reader());
    }
    if (isNew || (withVote && !noted->second)) {
        noted->second = withVote;
        applyToCase([withVote](Archive& archive, MeetingId meeting, StudyId study) {
            cathlens::notePresented(archive, meeting, study, withVote);
        });
    }
}

Agenda::Showing Agenda::showingOfCurrent() const {
    return {QDate::currentDate(), meeting_.id, current()->id()};
}

bool Agenda::voteWasShown() const {
    const auto shown = current() ? presented_.find(showingOfCurrent()) : presented_.end();
    return (shown != presented_.end() && shown->second) || (current() != nullptr && current()->item.voteWasShown);
}

}  // namespace cathlens
