#include "meeting/Dossier.h"

#include "analysis/Eligibility.h"
#include "analysis/KeptFindings.h"
#include "analysis/Treatment.h"
#include "archive/Cards.h"
#include "archive/Studies.h"
#include "language/Translation.h"

namespace cathlens {
namespace {

template <typename Answer>
Ruling<Answer> ruleOn(const Dossier& dossier,
                      Ruling<Answer> (*rule)(const std::optional<DiseaseExtent>&, const CaseCard&)) {
    const Reading* reading = leadingReading(dossier.record);
    if (!reading && !dossier.record.readings.empty()) {
        return Withheld{.reason =
                            translated(translated("It needs a score, and the study was signed as not evaluable."))};
    }
    CaseCard card = cardOf(dossier);
    // A run that is marked as a graft shows that there was bypass surgery, whatever the card says.
    if (objectionToScoring(dossier.record.review)) {
        card.clinical[ClinicalItem::previousCabg] = 1;
    }
    return rule(reading ? extentOf(reading->assessment, card) : std::nullopt, card);
}

std::vector<Pin> pinsIn(const Dossier& dossier, size_t run) {
    std::vector<Pin> pins;
    if (const Reading* reading = leadingReading(dossier.record)) {
        for (const Lesion& lesion : reading->assessment.worksheet.lesions) {
            if (lesion.pin && lesion.pin->run == dossier.study.runs.at(run).id) {
                pins.push_back(*lesion.pin);
            }
        }
    }
    return pins;
}

}  // namespace

const SignedDecision* CaseRecord::decisionIn(MeetingId meeting) const {
    const auto found =
        std::ranges::find(decisions, meeting, [](const SignedDecision& kept) { return kept.meeting.id; });
    return found == decisions.end() ? nullptr : &*found;
}

std::span<const Measurement> CaseRecord::measurementsOn(const Run& run) const {
    const auto found = measurements.find(run.id);
    return found == measurements.end() ? std::span<const Measurement>() : found->second;
}

CaseRecord recordOf(Archive& archive, StudyId study) {
    CaseRecord record{.id = study};
    record.review = reviewOf(archive, study);
    record.card = cardOf(archive, study);
    record.readings = latestOf(readingsOf(archive, study));
    record.measurements = measurementsOf(archive, headingOf(archive, study).identity, Reader(), /*onlyOwn=*/false);
    record.decisions = decisionsOn(archive, study);
    return record;
}

std::optional<Findings> findingsIn(const KeptAnalysis& kept, const std::string& inputs) {
    return kept.inputs == inputs ? decodeFindings(kept.findings) : std::nullopt;
}

CaseCard cardOf(const Dossier& dossier) {
    CaseCard card = dossier.record.card;
    card.clinical = withHeaderValues(card.clinical, dossier.study);
    return card;
}

const Reading* leadingReading(const CaseRecord& record) {
    const auto rankOf = [](const Reading& reading) {
        return std::tuple(reading.round == Round::reference, reading.assessment.kind == Assessment::Kind::worksheet,
                          scoresOf(reading.assessment).total.has_value(), reading.savedAt);
    };
    const Reading* leading = nullptr;
    for (const Reading& reading : record.readings) {
        leading = !leading || rankOf(reading) >= rankOf(*leading) ? &reading : leading;
    }
    return leading && scoresOf(leading->assessment).total ? leading : nullptr;
}

Ruling<ScoreTwo> scoreTwoFor(const Dossier& dossier) {
    return ruleOn<ScoreTwo>(dossier, scoreTwoFor);
}

Ruling<Guidance> guidanceFor(const Dossier& dossier) {
    return ruleOn<Guidance>(dossier, guidanceFor);
}

std::vector<std::string> missingFromCard(const Dossier& dossier) {
    std::vector<std::string> keys;
    const auto add = [&](const auto& ruling) {
        if (const auto* withheld = std::get_if<Withheld>(&ruling)) {
            std::ranges::copy_if(withheld->missing, std::back_inserter(keys),
                                 [&](const std::string& key) { return std::ranges::count(keys, key) == 0; });
        }
    };
    add(guidanceFor(dossier));
    add(scoreTwoFor(dossier));
    return keys;
}

DecisionBasis basisOf(const Dossier& dossier) {
    DecisionBasis basis{.card = cardOf(dossier)};
    if (const Reading* reading = leadingReading(dossier.record)) {
        basis.rater = raterName(reading->reader, reading->round);
        basis.reading = reading->assessment;
    }
    for (int number = 1; const Run& run : dossier.study.runs) {
        basis.interventionRun = run.id == dossier.record.review.interventionStartsAt ? number : basis.interventionRun;
        ++number;
    }
    return basis;
}

bool hasChangedSince(const SignedDecision& kept, const Dossier& dossier) {
    const DecisionBasis now = basisOf(dossier);
    return now.card != kept.basis.card || now.reading != kept.basis.reading;
}

Outcome<TreatmentVote> voteGiven(std::span<const Reading> readings, const Findings& findings) {
    for (const Reading& reading : readings) {
        const AssessedScores scores = scoresOf(reading.assessment);
        if (scores.total && std::holds_alternative<TreatmentVote>(findings.treatment)) {
            if (const auto objection = objectionToVoting(reading.reader.toStdString(), *scores.total, scores.vessels)) {
                return *objection;
            }
        }
    }
    return findings.treatment;
}

std::vector<size_t> viewsOf(const Dossier& dossier, Side side) {
    const std::vector<RunFindings>& runs = dossier.findings.runs;
    const auto* draft = std::get_if<Draft>(&dossier.findings.draft);
    const auto meritOf = [&](size_t run) {
        const auto isClearestHere = [&](const Draft::ScoredLesion& scored) {
            return scored.lesion.clearest.run == run;
        };
        const auto named = runs[run].segments.find(runs[run].keyFrame.value_or(-1));
        return std::tuple(pinsIn(dossier, run).size(),
                          draft ? std::ranges::count_if(draft->lesions, isClearestHere) : 0,
                          named == runs[run].segments.end() ? 0 : named->second.size());
    };
    std::vector<size_t> views;
    for (size_t run = 0; run < runs.size(); ++run) {
        if (runs[run].isUsedFor(side)) {
            views.push_back(run);
        }
    }
    std::ranges::stable_sort(views, std::greater(), meritOf);
    return views;
}

int tellingFrameOf(const Dossier& dossier, size_t run) {
    const int frames = dossier.study.runs.at(run).frameCount;
    if (const std::vector<Pin> pins = pinsIn(dossier, run); !pins.empty()) {
        return std::min(pins.front().frame, frames - 1);
    }
    return (run < dossier.findings.runs.size() ? dossier.findings.runs[run].keyFrame : std::nullopt)
        .value_or(frames / 2);
}

}  // namespace cathlens
