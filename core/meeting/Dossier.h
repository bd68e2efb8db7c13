#pragma once

#include "analysis/Findings.h"
#include "analysis/Models.h"
#include "archive/Decisions.h"
#include "archive/Measurements.h"
#include "archive/Readings.h"
#include "archive/Results.h"
#include "clinical/Guideline.h"
#include "clinical/Review.h"
#include "clinical/ScoreTwo.h"

namespace cathlens {

/// What people have entered about a study.
struct CaseRecord {
    StudyId id = 0;
    Review review;
    CaseCard card;
    /// The last version of each.
    std::vector<Reading> readings;
    /// Each names its author.
    StudyMeasurements measurements;
    std::vector<SignedDecision> decisions;

    /// Null until one is signed.
    [[nodiscard]] const SignedDecision* decisionIn(MeetingId meeting) const;
    [[nodiscard]] std::span<const Measurement> measurementsOn(const Run& run) const;
};

CaseRecord recordOf(Archive& archive, StudyId study);

/// Absent unless they were found from these inputs, which `inputsOf` gives.
std::optional<Findings> findingsIn(const KeptAnalysis& kept, const std::string& inputs);

/// All that is known of a case. The meeting's screen and every report show this.
struct Dossier {
    CaseRecord record;
    /// Without runs until its files have been opened.
    Study study;
    /// Whether any of its files is missing or cannot be read.
    bool isPartial = false;
    Findings findings;
    /// Those that the findings came from.
    PackDigests packs;
};

/// With age and sex from the study's header where they were not entered.
CaseCard cardOf(const Dossier& dossier);

/// The consensus, or else the last worksheet, or else the last total. Null when there is no score.
const Reading* leadingReading(const CaseRecord& record);

Ruling<ScoreTwo> scoreTwoFor(const Dossier& dossier);
Ruling<Guidance> guidanceFor(const Dossier& dossier);

/// The keys of the card's fields that those two still need.
std::vector<std::string> missingFromCard(const Dossier& dossier);

DecisionBasis basisOf(const Dossier& dossier);
/// Whether the card or the reading is no longer what the team saw.
bool hasChangedSince(const SignedDecision& kept, const Dossier& dossier);

/// The vote, unless one of the readings shows less than multivessel disease.
Outcome<TreatmentVote> voteGiven(std::span<const Reading> readings, const Findings& findings);

/// The runs that are used for that artery, with those that show the most lesions first.
std::vector<size_t> viewsOf(const Dossier& dossier, Side side);

/// The frame with the leading reading's first pin, or else the key frame.
int tellingFrameOf(const Dossier& dossier, size_t run);

}  // namespace cathlens
