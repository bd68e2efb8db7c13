#pragma once

#include "session/Preparer.h"

namespace cathlens {

/// The meeting that is shown, its cases, and which of them is current. A change is shown once the archive has it.
class Agenda : public QObject {
    Q_OBJECT

public:
    explicit Agenda(Session& session);

    [[nodiscard]] const std::vector<Meeting>& meetings() const { return meetings_; }
    /// Its id is 0 while there is none.
    [[nodiscard]] const Meeting& meeting() const { return meeting_; }
    [[nodiscard]] const std::vector<AgendaCase>& cases() const { return cases_; }
    [[nodiscard]] size_t position() const { return position_; }
    // Both are null while there is none.
    [[nodiscard]] const AgendaCase* current() const { return position_ < cases_.size() ? &cases_[position_] : nullptr; }
    [[nodiscard]] const SignedDecision* signedDecision() const;
    Preparer& preparer() { return preparer_; }

    /// Nothing is loaded or analysed until this is first called, or a case is added.
    void refresh();
    void choose(MeetingId meeting);
    void goTo(size_t position);

    void beginMeeting();
    void deleteMeeting();
    void amendMeeting(const std::function<void(Meeting&)>& amend);

    // A meeting that is past and decided takes no more cases, so these then begin another.
    void add(const std::vector<StudyId>& studies);
    void add(const std::vector<std::filesystem::path>& paths);
    [[nodiscard]] const Job& adding() const { return adding_; }
    void cancelAdding() { adding_.cancel(); }

    // These concern the current case.
    void remove();
    void move(int offset);
    void enter(const CardField& field, const QString& text);
    void draft(const Decision& decision);
    void sign(Decision decision, const QString& whyAmended);
    /// Nobody at the screen or at the meeting can then read it blind.
    void notePresented(bool withVote);
    [[nodiscard]] bool voteWasShown() const;

signals:
    /// Whatever is still being typed has to be entered now, while its case and its meeting are current.
    void entriesDue();
    void caseChanged();
    /// Of the meeting, or of any case, its preparation included.
    void recordsChanged();
    void decisionSigned();
    void added(const QString& message);
    /// Empty once something else is tried.
    void refused(const QString& reason);

private:
    struct Records;
    using Showing = std::tuple<QDate, MeetingId, StudyId>;
    /// It is given the meeting's id, or 0, and may put another's in its place.
    using Change = std::function<void(Archive&, MeetingId&)>;

    void apply(Change change, std::function<void()> then = {});
    void applyToCase(const std::function<void(Archive&, MeetingId, StudyId)>& change, std::function<void()> then = {});
    void addFrom(const std::function<std::vector<StudyId>(Archive&)>& find);
    void adopt(Records records);
    [[nodiscard]] Showing showingOfCurrent() const;

    Session& session_;
    std::vector<Meeting> meetings_;
    Meeting meeting_;
    MeetingId wanted_ = 0;
    std::vector<AgendaCase> cases_;
    size_t position_ = 0;
    int requests_ = 0;
    int answered_ = 0;
    /// Whether with the vote. This holds even if the archive could not be told.
    std::map<Showing, bool> presented_;
    Preparer preparer_;
    std::vector<std::filesystem::path> pathsToAdd_;
    Job adding_;
};

}  // namespace cathlens
