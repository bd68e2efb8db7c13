#include "presentation/CaseText.h"

#include <QObject>

#include "analysis/Wording.h"
#include "clinical/Questions.h"
#include "imaging/Labels.h"
#include "language/Translation.h"
#include "presentation/ScoreText.h"

namespace cathlens {
namespace {

using enum TextStyle;

QString text(std::string_view words) {
    return QString::fromUtf8(words);
}

QString joined(QStringList parts, const char* separator = "\u00A0· ") {
    parts.removeAll("");
    return parts.join(separator);
}

/// "LVEF" of "LVEF, %".
QString nameOf(const CardField& field) {
    return field.key == "male" ? QObject::tr("Sex") : text(field.label).section(", ", 0, 0);
}

/// "LVEF 45%". Empty when it is unknown.
QString quantity(const CaseCard& card, const CardField& field) {
    QString unit = text(field.label).section(", ", 1);
    if (field.key == "creatinine") {
        unit = card.creatinineUnit ? text(cardField("creatinine_unit").shownOf(card)) : QObject::tr("(no unit)");
    }
    QString value = text(field.shownOf(card));
    if (field.group == CardField::Group::physiology && !value.isEmpty()) {
        value = QString::number(value.toDouble(), 'f', 2);
    }
    const QString phrase = QString("%1 %2%3").arg(nameOf(field), value, unit == "%" ? unit : ' ' + unit).trimmed();
    return value.isEmpty() ? "" : QString(phrase).replace(' ', QChar::Nbsp);
}

QString risksAndRatios(const CaseCard& card) {
    QStringList phrases;
    for (const CardField& field : cardFields()) {
        if (field.kind == CardField::Kind::number && field.group != CardField::Group::patient) {
            phrases << quantity(card, field);
        }
    }
    return joined(phrases);
}

/// Those of the patient's conditions that have that answer.
QString conditions(const CaseCard& card, std::string_view answer) {
    QStringList names;
    for (const CardField& field : cardFields()) {
        const bool isCondition = field.group == CardField::Group::history || field.group == CardField::Group::risk;
        if (isCondition && field.kind == CardField::Kind::choice && field.shownOf(card) == answer) {
            names << nameOf(field);
        }
    }
    return names.join(", ");
}

QString prefixed(const QString& label, const QString& value) {
    return value.isEmpty() ? value : QString("%1: %2").arg(label, value);
}

RichText textOf(const Withheld& withheld) {
    return RichText(plain, text(withheld.reason))
        .add(warning, withheld.needsReading ? QObject::tr("Needs a signed reading.") : "")
        .add(warning,
             prefixed(withheld.reason.empty() ? QObject::tr("Missing from the card") : QObject::tr("Check on the card"),
                      labelsOf(withheld.missing)));
}

/// What the card adds to a reading that is only a total.
QString anatomyOn(const CaseCard& card) {
    QStringList answers;
    for (const CardField& field : cardFields()) {
        if (field.group == CardField::Group::anatomy) {
            answers << prefixed(text(field.label), text(field.shownOf(card)).toLower());
        }
    }
    const QString all = joined(answers, "; ");
    return all.isEmpty() ? all : QObject::tr("From the card: %1.").arg(all);
}

/// "From the reading by AK (30, intermediate)."
RichText sourceOf(const Dossier& dossier, const QString& more) {
    const Reading* leading = leadingReading(dossier.record);
    const auto total = leading ? scoresOf(leading->assessment).total : std::nullopt;
    if (!total) {
        return {};
    }
    const bool isDisputed = std::ranges::any_of(dossier.record.readings, [&](const Reading& other) {
        return bandOf(scoresOf(other.assessment).total.value_or(*total)) != bandOf(*total);
    });
    return RichText(
               note,
               joined({QObject::tr("From %1 (%2).").arg(attributionOf(*leading), scoreText(*total)),
                       leading->assessment.kind == Assessment::Kind::total ? anatomyOn(dossier.record.card) : "", more},
                      " "))
        .add(warning, isDisputed && leading->round != Round::reference
                          ? QObject::tr("Another reading is in a different band.")
                          : "");
}

QString percentOf(double share) {
    return share < 0.005 ? "<1%" : QString("%1%").arg(qRound(100 * share));
}

template <typename Result>
RichText textOf(const Outcome<Result>& outcome, Detail detail) {
    const auto* result = std::get_if<Result>(&outcome);
    if (!result) {
        const auto* unavailable = std::get_if<Unavailable>(&outcome);
        return {note, unavailable ? text(unavailable->reason) : QObject::tr("Not analysed yet.")};
    }
    Wording wording = wordingOf(*result);
    if (detail == Detail::brief) {
        wording.notes.back() = QObject::tr("Source: %1.").arg(text(result->source.pack)).toStdString();
    }
    RichText rich;
    rich.add({{strong, text(wording.headline)}, {plain, "   " + text(wording.detail)}});
    std::ranges::for_each(wording.warnings, [&](const std::string& sentence) { rich.add(warning, text(sentence)); });
    QStringList notes;
    std::ranges::transform(wording.notes, std::back_inserter(notes), text);
    return rich.add(note, notes.join(' '));
}

}  // namespace

QString researchStatement() {
    return QObject::tr("Research use only. CathLens is not a medical device.");
}

QString identityDetails(const Study& study) {
    const auto phrase = [](const QString& pattern, const std::string& value) {
        return value.empty() ? "" : pattern.arg(text(value));
    };
    return joined({phrase(QObject::tr("ID %1"), study.identity.patientId),
                   phrase(QObject::tr("born %1"), dateLabel(study.birthDate)),
                   phrase(QObject::tr("study of %1"), dateLabel(study.date))});
}

QString cautionAbout(const Dossier& dossier) {
    return joined({dossier.study.simulated ? QObject::tr("SIMULATED") : "",
                   dossier.isPartial ? QObject::tr("PARTIAL: files are missing or damaged") : ""});
}

QString nameOf(const Meeting& meeting) {
    return joined({meeting.title, meeting.day.toString(Qt::ISODate)}, ", ");
}

QString attributionOf(const Reading& reading) {
    return reading.round == Round::reference
               ? QObject::tr("the consensus signed by %1").arg(reading.reader)
               : QObject::tr("the reading by %1").arg(raterName(reading.reader, reading.round));
}

QString labelsOf(const std::vector<std::string>& keys) {
    QStringList labels;
    std::ranges::transform(keys, std::back_inserter(labels),
                           [](const std::string& key) { return nameOf(cardField(key)); });
    return labels.join(", ");
}

QString summaryOf(const Decision& decision) {
    QStringList targets;
    for (const MainVessel vessel : decision.targets) {
        targets << text(translated(mainVessels.at(static_cast<size_t>(vessel)).label));
    }
    const QString therapy =
        decision.therapy ? text(translated(therapies.at(static_cast<size_t>(*decision.therapy)).label)) : "";
    const QString urgency =
        decision.urgency ? text(translated(urgencies.at(static_cast<size_t>(*decision.urgency)).label)) : "";
    return joined(
        {targets.isEmpty() ? therapy : QString("%1 (%2)").arg(therapy, targets.join(", ")), urgency.toLower()}, ", ");
}

RichText textOf(const CaseCard& card) {
    const auto measured = [&](const char* key) { return quantity(card, cardField(key)); };
    const auto shown = [&](const char* key) { return text(cardField(key).shownOf(card)); };
    const auto male = card.valueOf(ClinicalItem::male);
    const QString sex = male == 1 ? QObject::tr("male") : QObject::tr("female");
    const QString age = shown("age").isEmpty() ? "" : QObject::tr("%1 y").arg(shown("age"));
    return RichText(strong, joined({joined({age, male ? sex : ""}, ", "), shown("presentation")}))
        .add(plain, joined({measured("lvef"), measured("creatinine"), measured("weight"), measured("bmi")}))
        .add(strong, conditions(card, translated(yes)))
        .add(plain, prefixed(QObject::tr("Valves"), text(card.valveDisease)))
        .add(plain, risksAndRatios(card))
        .add(plain, prefixed(QObject::tr("Patient's preference"), shown("preference")))
        .add(note, prefixed(QObject::tr("No"), conditions(card, translated(no))))
        .add(note, prefixed(QObject::tr("Unknown"), conditions(card, "")));
}

RichText textOf(const SignedDecision& kept) {
    const Decision& decision = kept.decision;
    const QString signature = QObject::tr("Signed by the chair, %1, on %2.")
                                  .arg(kept.meeting.chair, kept.signedAt.toLocalTime().toString("yyyy-MM-dd HH:mm"));
    const QString vote = decision.voteWasVisible ? QObject::tr("The model's vote was visible.")
                                                 : QObject::tr("The model's vote was not shown.");
    return RichText(figure, summaryOf(decision))
        .add(plain, prefixed(QObject::tr("Reason"), text(decision.reason)))
        .add(plain, prefixed(QObject::tr("Owner"), text(decision.owner)))
        .add(plain, prefixed(QObject::tr("Amended (version %1)").arg(kept.version), kept.whyAmended))
        .add(note, joined({signature, QObject::tr("Present: %1.").arg(kept.meeting.attendees), vote}, " "));
}

RichText scoreTwoText(const Dossier& dossier) {
    RichText rich(heading, QObject::tr("SYNTAX SCORE II: FOUR-YEAR MORTALITY"));
    const Ruling<ScoreTwo> ruling = scoreTwoFor(dossier);
    if (const auto* withheld = std::get_if<Withheld>(&ruling)) {
        return rich.add(textOf(*withheld));
    }
    const auto& [inputs, pci, cabg] = std::get<ScoreTwo>(ruling);
    const QString details =
        QObject::tr("Points: PCI %1, CABG %2. Clearance %3 mL/min. It overestimated mortality in the EXCEL trial.")
            .arg(pci.points, 0, 'f', 1)
            .arg(cabg.points, 0, 'f', 1)
            .arg(qRound(inputs.clearance));
    return rich.add(figure, QObject::tr("PCI %1      CABG %2").arg(percentOf(pci.mortality), percentOf(cabg.mortality)))
        .add(sourceOf(dossier, details));
}

RichText guidelineText(const Dossier& dossier) {
    RichText rich(heading, QObject::tr("ESC 2024, CHRONIC CORONARY SYNDROMES: CLASS AND LEVEL"));
    const Ruling<Guidance> ruling = guidanceFor(dossier);
    if (const auto* withheld = std::get_if<Withheld>(&ruling)) {
        return rich.add(textOf(*withheld));
    }
    const auto& [rows, caveats] = std::get<Guidance>(ruling);
    for (const auto& [situation, recommendations] : rows) {
        rich.add(strong, text(situation));
        for (const auto& [grade, advice] : recommendations) {
            rich.addRow({{11, {strong, text(grade)}}, {89, {plain, text(advice)}}});
        }
    }
    QStringList notes;
    std::ranges::transform(caveats, std::back_inserter(notes), text);
    return rich.add(plain, rows.empty() ? QObject::tr("No row fits this case.") : "")
        .add(sourceOf(dossier, notes.join(' ')));
}

RichText voteText(const Dossier& dossier, Detail detail) {
    return RichText(heading, QObject::tr("MODEL'S TREATMENT VOTE"))
        .add(textOf(voteGiven(dossier.record.readings, dossier.findings), detail));
}

RichText modelScoresText(const Dossier& dossier) {
    return RichText(heading, QObject::tr("PREDICTED SYNTAX SCORE"))
        .add(textOf(dossier.findings.regression, Detail::full))
        .add(heading, QObject::tr("DRAFT SYNTAX SCORE"))
        .add(textOf(dossier.findings.draft, Detail::full));
}

}  // namespace cathlens
