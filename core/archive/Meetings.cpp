#include "archive/Meetings.h"

#include <nlohmann/json.hpp>

#include "archive/Sightings.h"
#include "documents/MeetingJson.h"
#include "errors/InputError.h"
#include "language/Translation.h"

namespace cathlens {
namespace {

constexpr const char* ofCase = " WHERE meeting = ? AND study = ?";

std::vector<Meeting> meetingsWhere(Archive& archive, const QString& clause, const QVariantList& values = {}) {
    std::vector<Meeting> meetings;
    for (QSqlQuery row = archive.run("SELECT id, title, held_on, chair, attendees FROM meetings " + clause, values);
         row.next();) {
        meetings.push_back({row.value(0).toLongLong(), row.value(1).toString(),
                            QDate::fromString(row.value(2).toString(), Qt::ISODate), row.value(3).toString(),
                            row.value(4).toString()});
    }
    return meetings;
}

void setInAgenda(Archive& archive, MeetingId meeting, StudyId study, const char* column, const QVariant& value) {
    archive.run(QString("UPDATE agenda SET %1 = ?").arg(column) + ofCase, {value, meeting, study});
}

}  // namespace

std::vector<Meeting> meetingsIn(Archive& archive) {
    return meetingsWhere(archive, "ORDER BY held_on = '' DESC, held_on DESC, id DESC");
}

Meeting meetingNumbered(Archive& archive, MeetingId id) {
    const auto found = meetingsWhere(archive, "WHERE id = ?", {id});
    return found.empty() ? throw InputError(translated("That meeting is no longer in the archive.")) : found.front();
}

MeetingId addMeeting(Archive& archive, const QString& title) {
    MeetingId id = 0;
    archive.transaction([&] {
        archive.run("INSERT INTO meetings (title, held_on, chair, attendees) VALUES (?, '', '', '')", {sqlText(title)});
        id = archive.value("SELECT max(id) FROM meetings").toLongLong();
    });
    return id;
}

void amendMeeting(Archive& archive, MeetingId id, const std::function<void(Meeting&)>& change) {
    archive.transaction([&] {
        Meeting meeting = meetingNumbered(archive, id);
        change(meeting);
        archive.run("UPDATE meetings SET title = ?, held_on = ?, chair = ?, attendees = ? WHERE id = ?",
                    {sqlText(meeting.title), sqlText(meeting.day.toString(Qt::ISODate)), sqlText(meeting.chair),
                     sqlText(meeting.attendees), id});
    });
}

void deleteMeeting(Archive& archive, MeetingId id) {
    archive.transaction([&] {
        if (archive.run("SELECT 1 FROM decisions WHERE meeting = ?", {id}).next()) {
            throw InputError(translated("A meeting with signed decisions cannot be deleted."));
        }
        archive.run("DELETE FROM agenda WHERE meeting = ?", {id});
        archive.run("DELETE FROM meetings WHERE id = ?", {id});
    });
}

std::vector<AgendaItem> agendaOf(Archive& archive, MeetingId meeting) {
    const QDate day = meetingNumbered(archive, meeting).day;
    std::vector<AgendaItem> items;
    for (QSqlQuery row = archive.run(
             "SELECT study, draft, vote_shown_on, version_sent FROM agenda WHERE meeting = ? ORDER BY place",
             {meeting});
         row.next();) {
        const bool voteWasShown =
            QDate::fromString(row.value(2).toString(), Qt::ISODate) >= (day.isValid() ? day : QDate::currentDate());
        AgendaItem& item =
            items.emplace_back(row.value(0).toLongLong(), std::nullopt, voteWasShown, row.value(3).toInt());
        if (const QString draft = row.value(1).toString(); !draft.isEmpty()) {
            item.draft = parseDecision(nlohmann::json::parse(draft.toStdString()));
        }
    }
    return items;
}

void addToAgenda(Archive& archive, MeetingId meeting, StudyId study) {
    archive.transaction([&] {
        const auto items = agendaOf(archive, meeting);
        if (std::ranges::count(items, study, &AgendaItem::study) > 0) {
            return;
        }
        if (std::ssize(items) >= mostCasesInMeeting) {
            throw InputError(translated("A meeting holds at most {} cases.", mostCasesInMeeting));
        }
        const auto kindOf = [&](StudyId id) {
            return archive.value("SELECT simulated FROM studies WHERE id = ?", {id});
        };
        if (!items.empty() && kindOf(items.front().study) != kindOf(study)) {
            throw InputError(translated("Simulated and real studies cannot be in one meeting. Begin another."));
        }
        const int last = archive.value("SELECT max(place) FROM agenda WHERE meeting = ?", {meeting}).toInt();
        archive.run("INSERT INTO agenda VALUES (?, ?, ?, '', '', 0)", {meeting, study, last + 1});
    });
}

void removeFromAgenda(Archive& archive, MeetingId meeting, StudyId study) {
    archive.transaction([&] {
        if (archive.run(QString("SELECT 1 FROM decisions") + ofCase, {meeting, study}).next()) {
            throw InputError(translated("A case with a signed decision stays on the agenda."));
        }
        archive.run(QString("DELETE FROM agenda") + ofCase, {meeting, study});
    });
}

void moveOnAgenda(Archive& archive, MeetingId meeting, StudyId study, int offset) {
    archive.transaction([&] {
        auto items = agendaOf(archive, meeting);
        const auto from = std::ranges::find(items, study, &AgendaItem::study) - items.begin();
        if (std::min(from, from + offset) < 0 || std::max(from, from + offset) >= std::ssize(items)) {
            return;
        }
        std::iter_swap(items.begin() + from, items.begin() + from + offset);
        for (int place = 1; const AgendaItem& item : items) {
            setInAgenda(archive, meeting, item.study, "place", place++);
        }
    });
}

void saveDraft(Archive& archive, MeetingId meeting, StudyId study, const std::optional<Decision>& draft) {
    setInAgenda(archive, meeting, study, "draft", sqlText(draft ? toJson(*draft).dump() : ""));
}

void noteSent(Archive& archive, MeetingId meeting, StudyId study, int version) {
    setInAgenda(archive, meeting, study, "version_sent", version);
}

void notePresented(Archive& archive, MeetingId meeting, StudyId study, bool withVote) {
    archive.transaction([&] {
        noteSeenByTeam(archive, meetingNumbered(archive, meeting), study);
        if (withVote) {
            setInAgenda(archive, meeting, study, "vote_shown_on", QDate::currentDate().toString(Qt::ISODate));
        }
    });
}

void noteSeenByTeam(Archive& archive, const Meeting& meeting, StudyId study) {
    for (const QStringList names = meeting.attendees.split(QRegularExpression("[,;]")) << meeting.chair;
         const QString& name : names) {
        if (!name.simplified().isEmpty()) {
            noteSeen(archive, {study}, {.name = name.simplified()});
        }
    }
}

}  // namespace cathlens
