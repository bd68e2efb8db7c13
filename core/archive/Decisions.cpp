#include "archive/Decisions.h"

#include <nlohmann/json.hpp>

#include "documents/AssessmentJson.h"
#include "documents/MeetingJson.h"
#include "errors/InputError.h"
#include "files/JsonOptional.h"
#include "language/Translation.h"

namespace cathlens {
namespace {

std::string encode(const Meeting& meeting, const Decision& decision, const SignOff& signOff) {
    const DecisionBasis& basis = signOff.basis;
    return nlohmann::json{{"title", meeting.title.toStdString()},
                          {"day", meeting.day.toString(Qt::ISODate).toStdString()},
                          {"chair", meeting.chair.toStdString()},
                          {"attendees", meeting.attendees.toStdString()},
                          {"decision", toJson(decision)},
                          {"signed_at", QDateTime::currentDateTimeUtc().toString(Qt::ISODate).toStdString()},
                          {"why_amended", signOff.amends > 0 ? signOff.whyAmended.simplified().toStdString() : ""},
                          {"card", toJson(basis.card)},
                          {"rater", basis.rater.toStdString()},
                          {"reading", nlohmann::json::parse(encodeAssessment(basis.reading))},
                          {"intervention_run", basis.interventionRun}}
        .dump();
}

SignedDecision decode(StudyId study, const QSqlQuery& row) {
    const auto document = nlohmann::json::parse(row.value(2).toString().toStdString());
    const auto text = [&](const char* key) { return QString::fromStdString(document.at(key)); };
    SignedDecision kept{.study = study, .version = row.value(1).toInt()};
    kept.meeting = Meeting{row.value(0).toLongLong(), text("title"), QDate::fromString(text("day"), Qt::ISODate),
                           text("chair"), text("attendees")};
    kept.decision = parseDecision(document.at("decision"));
    kept.basis = DecisionBasis{parseCaseCard(document.at("card")), text("rater"),
                               decodeAssessment(document.at("reading").dump()),
                               document.at("intervention_run").get<std::optional<int>>()};
    kept.signedAt = QDateTime::fromString(text("signed_at"), Qt::ISODate);
    kept.whyAmended = text("why_amended");
    return kept;
}

void requireComplete(const Meeting& meeting, const SignOff& signOff) {
    if (const auto objection = objectionToSigning(signOff.decision)) {
        throw InputError(*objection);
    }
    if (meeting.chair.simplified().isEmpty() || meeting.attendees.simplified().isEmpty()) {
        throw InputError(translated("Enter the meeting's chair, and who attends."));
    }
    if (meeting.day > QDate::currentDate()) {
        throw InputError(translated("The meeting's date has still to come. Correct it first."));
    }
    if (signOff.amends > 0 && signOff.whyAmended.simplified().isEmpty()) {
        throw InputError(translated("Say why you are amending the signed decision."));
    }
}

}  // namespace

std::vector<SignedDecision> decisionsOn(Archive& archive, StudyId study) {
    std::vector<SignedDecision> decisions;
    for (QSqlQuery row = archive.run(R"(SELECT meeting, version, document FROM decisions AS kept WHERE study = ?
            AND version = (SELECT max(version) FROM decisions WHERE meeting = kept.meeting AND study = kept.study))",
                                     {study});
         row.next();) {
        try {
            decisions.push_back(decode(study, row));
        } catch (const std::exception& error) {
            archive.fail(QObject::tr("a decision on this study is damaged (%1)").arg(error.what()));
        }
    }
    std::ranges::sort(decisions, {},
                      [](const SignedDecision& kept) { return std::pair(kept.meeting.day, kept.meeting.id); });
    return decisions;
}

std::vector<StudyId> decidedStudies(Archive& archive, bool simulated) {
    std::vector<StudyId> studies;
    for (QSqlQuery row = archive.run(
             "SELECT id FROM studies WHERE simulated = ? AND id IN (SELECT study FROM decisions) ORDER BY id",
             {simulated ? 1 : 0});
         row.next();) {
        studies.push_back(row.value(0).toLongLong());
    }
    return studies;
}

void signDecision(Archive& archive, MeetingId meetingId, StudyId study, const SignOff& signOff) {
    archive.transaction([&] {
        amendMeeting(archive, meetingId,
                     [](Meeting& held) { held.day = held.day.isValid() ? held.day : QDate::currentDate(); });
        const Meeting meeting = meetingNumbered(archive, meetingId);
        requireComplete(meeting, signOff);
        const QVariantList key{meetingId, study};
        const std::vector<AgendaItem> items = agendaOf(archive, meetingId);
        const auto item = std::ranges::find(items, study, &AgendaItem::study);
        if (item == items.end()) {
            throw InputError(translated("That case is no longer on the agenda."));
        }
        if (archive.value("SELECT max(version) FROM decisions WHERE meeting = ? AND study = ?", key).toInt() !=
            signOff.amends) {
            throw InputError(translated("Another version was signed meanwhile. Look at it, and amend it if need be."));
        }
        Decision decision = signOff.decision;
        decision.voteWasVisible = decision.voteWasVisible || item->voteWasShown;
        archive.run("INSERT INTO decisions VALUES (?, ?, ?, ?)",
                    key + QVariantList{signOff.amends + 1, sqlText(encode(meeting, decision, signOff))});
        saveDraft(archive, meetingId, study, std::nullopt);
        noteSeenByTeam(archive, meeting, study);
    });
}

}  // namespace cathlens
